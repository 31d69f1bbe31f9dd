import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { notice } from '../state/messages.ts';
import { IconButton } from './Button.tsx';

const NEWS_MS = 6000;

function dismiss(): void {
  notice.value = undefined;
}

/** News goes away by itself. A problem stays until it is dismissed. */
export function Notices(): VNode {
  const shown = notice.value;
  useEffect(() => {
    const timer = shown && !shown.isProblem ? setTimeout(dismiss, NEWS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="notices" aria-live="polite">
      {shown && (
        <div class={shown.isProblem ? 'notice problem' : 'notice'}>
          <p role={shown.isProblem ? 'alert' : undefined}>{shown.text}</p>
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
