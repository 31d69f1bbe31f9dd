import type { LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { openFile } from '../state/files.ts';
import { Button } from './Button.tsx';

export function OpenFile({ icon, label }: { icon: LucideIcon; label: string }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const open = (chooser: HTMLInputElement): void => {
    const file = chooser.files?.[0];
    // Otherwise choosing the same file again would be no change.
    chooser.value = '';
    if (file) void openFile(file);
  };
  return (
    <>
      <Button icon={icon} label={label} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={(event) => open(event.currentTarget)} />
    </>
  );
}
