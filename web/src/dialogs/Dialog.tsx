import { X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { closeDialog } from '../state/route.ts';
import { IconButton } from '../ui/Button.tsx';
import { Notices } from '../ui/Notices.tsx';

/** The history closes it, so that the two stay in step. */
function cancel(event: Event): void {
  event.preventDefault();
  closeDialog();
}

interface Props {
  title: string;
  onKeyDown?: (event: KeyboardEvent) => void;
  children: ComponentChildren;
}

export function Dialog({ title, onKeyDown, children }: Props): VNode {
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
    if (target === element.current) closeDialog();
  };
  return (
    <dialog
      ref={element}
      aria-labelledby="dialog-title"
      onCancel={cancel}
      onClick={closeOutside}
      onKeyDown={onKeyDown}
    >
      <div class="body">
        <div class="order">
          <h2 id="dialog-title">{title}</h2>
          <IconButton icon={X} label="Close" onClick={closeDialog} />
        </div>
        {children}
      </div>
      <Notices />
    </dialog>
  );
}
