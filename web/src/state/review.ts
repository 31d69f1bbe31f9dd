// The game under review. It is a copy, so looking through it changes no game.

import { signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import type { Direction, Review, Session } from '../core.ts';
import { grouped } from '../words.ts';
import { current, currentId } from './current.ts';
import { Game } from './game.ts';
import { tell } from './messages.ts';
import { changeNotebook } from './notebook.ts';
import { go } from './route.ts';

/** More than any 4x4 game has, short of 131072. A bot's game on a large board would take hours. */
export const MOST_REVIEWED = 65_000;

/** A file, or one of the stored games. */
export type Source = { name: string } | { id: string };

export interface Graded extends Review {
  by: string;
  /** Sentences on how the game stands beside the player's earlier ones. */
  standing: string[];
}

export interface Subject {
  source: Source;
  game: Game;
  /** The whole game, of which `game` may be only the end. */
  whole: Session;
  /** Names it to the worker, which holds the advice on each move. */
  serial: number;
  graded: Signal<Graded | undefined>;
}

export const subject = signal<Subject | undefined>();
/** Other moves, on a copy of the subject from some place. */
export const trial = signal<{ game: Game; from: number } | undefined>();

let serials = 0;

export function nameOf({ source, game }: Subject): string {
  if ('name' in source) return source.name;
  if (source.id !== currentId.value) return 'An earlier game';
  return game.view.value.isBotsAlone ? 'The bot’s game' : 'Your game';
}

export function startReview(source: Source, whole: Session): void {
  const game = new Game(whole.around(MOST_REVIEWED));
  const { length } = game.view.peek();
  if (length < whole.view().place)
    tell(`The game is long, so its last ${grouped(length)} moves are reviewed.`);
  trial.value = undefined;
  subject.value = { source, game, whole, serial: ++serials, graded: signal() };
  go('review');
}

export function reviewCurrent(): void {
  const copy = current.peek().session.review();
  if (copy) startReview({ id: currentId.peek() }, copy);
  else tell('The game has no move to review yet.');
}

/** Shows the grades. Only now is the review aid. */
export function finishReview({ source, game, graded }: Subject, review: Review, by: string): void {
  const { notes } = review;
  const standing = notes && game.view.peek().kind !== 'bot' ? changeNotebook((book) => book.add(notes)) : [];
  graded.value = { ...review, by, standing };
  if ('id' in source && source.id === currentId.peek()) current.peek().reviewed();
}

/** The same move brings the same new tile as in the game. */
export function startTrial({ game }: Subject, first?: Direction): void {
  const copy = new Game(game.session.takeOver(0));
  trial.value = { game: copy, from: copy.view.peek().place };
  if (first) copy.play(first);
}
