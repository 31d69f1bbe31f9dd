import { RefreshCw, RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { activity } from '../engine/client.ts';
import { fetchFiles, hasFiles, progressOf } from '../engine/files.ts';
import { isOutdated, isUpdating, update } from '../state/release.ts';
import { cause } from '../words.ts';
import { Button } from './Button.tsx';

const WORK = {
  starting: 'Starting the bot',
  solving: 'Solving this board',
  reviewing: 'Grading the moves',
};

export function Update(): VNode {
  return <Button icon={RefreshCw} label="Update" isOff={isUpdating.value} onClick={update} />;
}

/** Trying again is no use once the server has dropped this release's files. */
function Failure({ text, retry }: { text: string; retry: () => void }): VNode {
  return (
    <div class="waiting failed">
      <p role="alert">{text}</p>
      {isOutdated.value ? <Update /> : <Button icon={RotateCcw} label="Try again" onClick={retry} />}
    </div>
  );
}

function Progress({ text, done }: { text: string; done?: number }): VNode {
  return (
    <div class="waiting">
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

/** Stands in for an answer of the engine: its progress, or its failure with a retry. */
export function Waiting({ error, retry }: { error?: unknown; retry: () => void }): VNode {
  if (error !== undefined) return <Failure text={cause(error)} retry={retry} />;
  const { kind, done } = activity.value ?? {};
  return <Progress text={kind ? WORK[kind] : 'Thinking'} done={done} />;
}

/** Says why a simpler bot answers, for as long as it does. */
export function StandIn({ size }: { size: string }): VNode | null {
  if (hasFiles(size)) return null;
  const { bytes, done, problem } = progressOf(size);
  if (!problem) {
    const text = `A simpler bot answers while the full one downloads, ${(bytes / 1e6).toFixed(1)} MB`;
    return <Progress text={text} done={done} />;
  }
  const text = `A simpler bot answers. The full one could not be downloaded: ${problem}.`;
  return <Failure text={text} retry={() => void fetchFiles(size, true)} />;
}
