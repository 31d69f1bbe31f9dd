// Asking the engine from a component.

import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Advice, Board } from '../core.ts';
import { ask } from '../engine/client.ts';
import type { Job, Reply } from '../engine/client.ts';
import { hasFiles } from '../engine/files.ts';
import { spokenHint } from '../state/messages.ts';
import { bot } from '../state/settings.ts';

export interface Answer<T> extends Partial<Reply<T>> {
  error?: unknown;
  retry: () => void;
}

/** Runs a job, if there is one, and again whenever `topic` or the bot changes. No answer outlasts its topic. */
export function useAnswer<T>(topic: unknown, job?: Omit<Job<T>, 'abort'>): Answer<T> {
  const [tries, setTries] = useState(0);
  const question = useMemo(() => ({}), [topic, bot.value, tries, job && hasFiles(job.size)]);
  const [state, setState] = useState<Omit<Answer<T>, 'retry'> & { question?: object }>({});
  useLayoutEffect(() => {
    if (!job) return undefined;
    const stop = new AbortController();
    const settle = (outcome: typeof state): void => {
      if (!stop.signal.aborted) setState({ ...outcome, question });
    };
    ask({ ...job, abort: stop.signal }).then(settle, (error: unknown) => settle({ error }));
    return () => stop.abort();
  }, [question]);
  return { ...(state.question === question && state), retry: () => setTries(tries + 1) };
}

export type Hint = Answer<Advice>;

/** The advice on a board, which a screen reader is told too. `onShown` is called once it is in view. */
export function useHint(board: Board | undefined, goal?: number, onShown?: () => void): Hint {
  const answer = useAnswer(
    board?.position,
    board && { size: board.size, run: (engine) => engine.advise(board.ranks, goal) },
  );
  const advice = answer.value;
  useLayoutEffect(() => advice && onShown?.(), [advice]);
  useEffect(() => {
    const best = advice?.moves[0];
    const odds = best?.odds ? `, with odds of ${best.odds.text}` : '';
    spokenHint.value = best ? `Best is ${best.direction}${odds}.` : '';
  }, [advice]);
  return answer;
}
