// Asking the engine from a component.

import type { Remote } from 'comlink';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Advice, Board, GameView } from '../core.ts';
import { ask } from '../engine/client.ts';
import type { Job, Reply } from '../engine/client.ts';
import { hasFiles } from '../engine/files.ts';
import type { Requests } from '../engine/worker.ts';
import { spokenHint } from '../state/messages.ts';
import { bot } from '../state/settings.ts';

export interface Answer<T> extends Partial<Reply<T>> {
  error?: unknown;
  retry: () => void;
}

interface Question<T> extends Omit<Job<T>, 'abort' | 'run'> {
  /** It is given its last answer, if it is run again. */
  run: (engine: Remote<Requests>, last?: T) => Promise<T>;
  /** Whether to run it again, for a better answer. */
  goesOn?: (last: T) => boolean;
}

/** Asks a question, if there is one, and again whenever `topic` or the bot changes. No answer outlasts its topic. */
export function useAnswer<T>(topic: unknown, question?: Question<T>): Answer<T> {
  const [tries, setTries] = useState(0);
  const stamp = useMemo(() => ({}), [topic, bot.value, tries, question && hasFiles(question.size)]);
  const [state, setState] = useState<Omit<Answer<T>, 'retry'> & { stamp?: object }>({});
  useLayoutEffect(() => {
    if (!question) return undefined;
    const stop = new AbortController();
    const show = (outcome: typeof state): void => {
      if (!stop.signal.aborted) setState({ ...outcome, stamp });
    };
    const step = (last?: T): void => {
      ask({ ...question, abort: stop.signal, run: (engine) => question.run(engine, last) }).then(
        (reply) => {
          show(reply);
          if (question.goesOn?.(reply.value)) step(reply.value);
        },
        (error: unknown) => show({ error }),
      );
    };
    step();
    return () => stop.abort();
  }, [stamp]);
  return { ...(state.stamp === stamp && state), retry: () => setTries(tries + 1) };
}

export type Hint = Answer<Advice>;

/** What advice depends on, besides the board. */
type Rules = Pick<GameView, 'fours'> & { goal?: number };

/** The advice on a board: at once, and if it `narrows`, again until it is settled. */
export function useAdvice(board: Board | undefined, { goal, fours }: Rules, narrows: boolean): Hint {
  const hint = useAnswer<Advice>(
    board && `${board.position} ${fours} ${String(narrows)}`,
    board && {
      size: board.size,
      run: (engine, last) => engine.advise(board.ranks, goal, last !== undefined, fours),
      goesOn: (advice) => narrows && !advice.isSettled,
    },
  );
  // Advice that will not change is as settled as it gets.
  return hint.value && !narrows ? { ...hint, value: { ...hint.value, isSettled: true } } : hint;
}

interface Options extends Rules {
  narrows?: boolean;
  /** Called once the advice is in view. */
  onShown?: () => void;
}

/** The same, and a screen reader is told it too. */
export function useHint(board: Board | undefined, { narrows = true, onShown, ...rules }: Options): Hint {
  const hint = useAdvice(board, rules, narrows);
  const [advice, best] = [hint.value, hint.value?.moves[0]];
  useLayoutEffect(() => best && onShown?.(), [best !== undefined, board?.position]);
  const figure = advice?.isSettled && best?.figure ? ` ${advice.title}: ${best.figure.text}.` : '';
  const spoken = best ? `Best is ${best.direction}.${figure}` : '';
  useEffect(() => void (spokenHint.value = spoken), [spoken]);
  return hint;
}
