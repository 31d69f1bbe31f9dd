// The best scores: two for each board, with and without help.

import { signal } from '@preact/signals';
import type { GameView } from '../core.ts';
import { onWrite, read, write } from './storage.ts';

const BEST = 'best:';

/** The last record of another tab, as a signal, so that whatever shows it is drawn again. */
const news = signal<Record<string, number>>({});
onWrite((key) => {
  if (key.startsWith(BEST)) news.value = { [key]: Number(read(key)) || 0 };
});

function keyOf({ board, isAided }: GameView): string {
  return `${BEST}${board.size}:${isAided ? 'aided' : 'unaided'}`;
}

function stored(view: GameView): number {
  return Number(read(keyOf(view))) || 0;
}

/** The best score of games like this one, itself included. */
export function bestScore(view: GameView): number {
  return Math.max(news.value[keyOf(view)] ?? 0, stored(view), view.score);
}

export function noteScore(view: GameView): void {
  if (view.score > stored(view)) write(keyOf(view), String(view.score));
}
