// The game under review. It is a copy, so looking through it changes no game.

import { signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import type { Review, Session } from '../core.ts';
import { grouped } from '../words.ts';
import { current } from './current.ts';
import { Game } from './game.ts';
import { tell } from './messages.ts';
import { go } from './route.ts';

/** More than any 4x4 game has, short of 131072. A bot's game on a large board would take hours. */
export const MOST_REVIEWED = 65_000;

export interface Subject {
  title: string;
  game: Game;
  /** The whole game, of which `game` may be only the end. */
  whole: Session;
  review: Signal<Review | undefined>;
}

export const subject = signal<Subject | undefined>();

export function startReview(title: string, whole: Session): void {
  const game = new Game(whole.around(MOST_REVIEWED));
  const { length } = game.view.peek();
  if (length < whole.view().place)
    tell(`The game is long, so its last ${grouped(length)} moves are reviewed.`);
  subject.value = { title, game, whole, review: signal() };
  go('review');
}

export function reviewCurrent(): void {
  const copy = current.peek().review();
  if (copy) startReview('Your game', copy);
  else tell('The game has no move to review yet.');
}
