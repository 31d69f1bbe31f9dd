import { FolderOpen } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { openReplay } from '../state/replays.ts';
import { Button } from './Button.tsx';

export function OpenReplay(): VNode {
  const input = useRef<HTMLInputElement>(null);
  const open = (chooser: HTMLInputElement): void => {
    const file = chooser.files?.[0];
    // Otherwise choosing the same file again would be no change.
    chooser.value = '';
    if (file) void openReplay(file);
  };
  return (
    <>
      <Button icon={FolderOpen} label="Open a replay" onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={(event) => open(event.currentTarget)} />
    </>
  );
}
