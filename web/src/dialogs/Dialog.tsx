import { X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { dialog } from '../state/route.ts';
import { IconButton } from '../ui/Button.tsx';

export function close(): void {
  dialog.value = undefined;
}

export function Dialog({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [own, opener] = [element.current, document.activeElement];
    own?.showModal();
    return () => {
      own?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  // Only the backdrop is the dialog's own target, since its body covers the rest.
  const closeOutside = ({ target }: Event): void => {
    if (target === element.current) close();
  };
  return (
    <dialog ref={element} aria-labelledby="dialog-title" onCancel={close} onClick={closeOutside}>
      <div class="body">
        <div class="order">
          <h2 id="dialog-title">{title}</h2>
          <IconButton icon={X} label="Close" onClick={close} />
        </div>
        {children}
      </div>
    </dialog>
  );
}
