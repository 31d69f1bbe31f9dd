// One sitting at the puzzles, which come from the player's own mistakes.

import { signal } from '@preact/signals';
import type { Advice, Board, Direction, Puzzle, Session } from '../core.ts';
import { entries, load } from './games.ts';
import { narrate } from './messages.ts';
import { changeNotebook, notebook } from './notebook.ts';

/** Games that were never reviewed are looked for among so many of the last ones, and up to so many moves long. */
const [LAST_GAMES, MOST_MOVES] = [10, 10_000];

export interface Quiz {
  /** None when no puzzle is waiting. */
  question?: { puzzle: Puzzle; board: Board; advice: Advice };
  answer?: { direction: Direction; verdict: string };
}

export const quiz = signal<Quiz | undefined>();

/** The games that gave the notebook nothing in this sitting, as when the bot has no odds. */
const searched = new Set<string>();

export function now(): number {
  return Date.now() / 1000;
}

export function nextPuzzle(): void {
  const puzzle = notebook().nextPuzzle(now());
  quiz.value = { question: puzzle && { puzzle, board: puzzle.board(), advice: puzzle.advice() } };
}

export function closePuzzles(): void {
  searched.clear();
  quiz.value = undefined;
}

/** Marks the first legal move that is tried. */
export function answer(direction: Direction): void {
  const { question, answer: given } = quiz.peek() ?? {};
  if (!question || given) return;
  if (!question.advice.moves.some((move) => move.direction === direction))
    return narrate(`Nothing moves ${direction}.`);
  const verdict = changeNotebook((book) => book.answer(question.puzzle, direction, now()));
  quiz.value = { question, answer: { direction, verdict } };
}

/** The last game of the player's own that may still hold puzzles. It is finished, so that they are no aid to it. */
export async function unsearchedGame(): Promise<{ id: string; session: Session } | undefined> {
  const own = entries.peek().filter(({ kind, isOver, length }) => kind !== 'bot' && isOver && length > 0);
  for (const { id, length } of own.slice(0, LAST_GAMES)) {
    const session = !searched.has(id) && length <= MOST_MOVES && (await load(id));
    if (session && !notebook().knows(session)) return { id, session };
  }
  return undefined;
}

export function takePuzzles(id: string, notes?: string | null): void {
  searched.add(id);
  if (notes) changeNotebook((book) => book.add(notes));
  nextPuzzle();
}
