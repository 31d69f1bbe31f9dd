import { RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { activity } from '../engine/client.ts';
import type { Activity } from '../engine/worker.ts';
import { cause } from '../words.ts';
import { Button } from './Button.tsx';

function describe(work?: Activity): string {
  switch (work?.kind) {
    case 'downloading':
      return `Downloading the bot, ${(work.bytes / 1e6).toFixed(1)} MB, once`;
    case 'unpacking':
      return 'Unpacking the bot';
    case 'solving':
      return 'Solving this board, which can take minutes';
    case 'reviewing':
      return 'Grading the moves';
    case undefined:
      return 'Thinking';
  }
}

/** Stands in for an answer of the engine: its progress, or its failure with a retry. */
export function Waiting({ error, retry }: { error?: unknown; retry: () => void }): VNode {
  if (error !== undefined) {
    return (
      <div class="card waiting">
        <p role="alert">The bot could not answer: {cause(error)}</p>
        <Button icon={RotateCcw} label="Try again" onClick={retry} />
      </div>
    );
  }
  const [text, done] = [describe(activity.value), activity.value?.done];
  return (
    <div class="card waiting">
      <p role="status">{text}…</p>
      <div
        class={done === undefined ? 'bar endless' : 'bar'}
        style={{ '--share': done }}
        role="progressbar"
        aria-label={text}
        aria-valuenow={done && Math.round(100 * done)}
      />
    </div>
  );
}
