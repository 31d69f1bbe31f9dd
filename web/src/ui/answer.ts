// Asking the engine from a component.

import { useEffect, useState } from 'preact/hooks';
import type { Advice, Board } from '../core.ts';
import { ask } from '../engine/client.ts';
import type { Job } from '../engine/client.ts';
import { spokenHint } from '../state/messages.ts';
import { bot } from '../state/settings.ts';

export interface Answer<T> {
  /** The latest, which stays while the next is awaited. */
  value?: T;
  error?: unknown;
  retry: () => void;
}

/** Runs a job, if there is one, and again whenever `topic` changes. */
export function useAnswer<T>(topic: unknown, job?: Omit<Job<T>, 'abort' | 'bot'>): Answer<T> {
  const [state, setState] = useState<Omit<Answer<T>, 'retry'>>({});
  const [tries, setTries] = useState(0);
  const name = bot.value;
  useEffect(() => {
    setState(({ value }) => (job ? { value } : {}));
    if (!job) return undefined;
    const stop = new AbortController();
    const settle = (outcome: typeof state): void => {
      if (!stop.signal.aborted) setState(outcome);
    };
    ask({ ...job, bot: name, abort: stop.signal }).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error }),
    );
    return () => stop.abort();
  }, [topic, name, tries, job === undefined]);
  return { ...state, retry: () => setTries(tries + 1) };
}

export interface Hint extends Answer<Advice> {
  /** The advice, once it is for the board in view. */
  fresh?: Advice;
}

/** The advice on a board, which a screen reader is told too. */
export function useHint(board: Board | undefined, goal?: number): Hint {
  const answer = useAnswer(
    board?.position,
    board && { size: board.size, run: (engine) => engine.advise(board.ranks, goal) },
  );
  const fresh = answer.value?.position === board?.position ? answer.value : undefined;
  useEffect(() => {
    const best = fresh?.moves[0];
    const odds = best?.odds ? `, with odds of ${best.odds.text}` : '';
    spokenHint.value = best ? `Best is ${best.direction}${odds}.` : '';
  }, [fresh]);
  return { ...answer, fresh };
}
