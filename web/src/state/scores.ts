// The best scores: three for each board. A person has one with help and one without, and the bot has its own.

import { signal } from '@preact/signals';
import type { GameView } from '../core.ts';
import { onWrite, read, write } from './storage.ts';

const BEST = 'best:';

/** The last record of another tab, as a signal, so that whatever shows it is drawn again. */
const news = signal<Record<string, number>>({});
onWrite((key) => {
  if (key.startsWith(BEST)) news.value = { [key]: Number(read(key)) || 0 };
});

function keyOf(view: GameView): string {
  return `${BEST}${view.board.size}:${view.kind}`;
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
