import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { notice } from '../state/messages.ts';
import { isOutdated } from '../state/release.ts';
import { isStorageRefused } from '../state/storage.ts';
import { IconButton } from './Button.tsx';
import { Update } from './Waiting.tsx';

const NEWS_MS = 6000;

const [isStorageNoted, isReleaseNoted] = [signal(false), signal(false)];

interface Props {
  text: string;
  isProblem?: boolean;
  onDismiss: () => void;
  children?: ComponentChildren;
}

function Notice({ text, isProblem, onDismiss, children }: Props): VNode {
  return (
    <div class={isProblem ? 'notice problem' : 'notice'}>
      <p role={isProblem ? 'alert' : undefined}>{text}</p>
      {children}
      <IconButton icon={X} label="Dismiss" onClick={onDismiss} />
    </div>
  );
}

function dismiss(): void {
  notice.value = undefined;
}

/** News goes away by itself, and a problem when the visitor does something else. The rest stay until dismissed. */
export function Notices(): VNode {
  const shown = notice.value;
  useEffect(() => {
    const timer = shown && !shown.isProblem ? setTimeout(dismiss, NEWS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="notices" aria-live="polite">
      {isOutdated.value && !isReleaseNoted.value && (
        <Notice text="There is a new version." onDismiss={() => (isReleaseNoted.value = true)}>
          <Update />
        </Notice>
      )}
      {isStorageRefused.value && !isStorageNoted.value && (
        <Notice
          text="This browser’s storage is full or blocked. Export your games before you close this tab."
          isProblem
          onDismiss={() => (isStorageNoted.value = true)}
        />
      )}
      {shown && <Notice {...shown} onDismiss={dismiss} />}
    </div>
  );
}
