// The game that is played elsewhere, and the editor for its board.

import { batch, signal } from '@preact/signals';
import { Assist, makeBoard } from '../core.ts';
import type { Board, Direction } from '../core.ts';
import { attempt, notice } from './messages.ts';
import { read, write } from './storage.ts';

const KEY = 'assist';

export const assist = new Assist();
/** The board to advise on; none until one is entered. */
export const board = signal<Board | undefined>();
/** The board in the editor, while that is open. */
export const draft = signal<Board | undefined>(emptyBoard(4, 4));
export const undoable = signal(-1);

export function emptyBoard(rows: number, columns: number): Board {
  return makeBoard(rows, columns, new Uint8Array(rows * columns));
}

function change(failure: string, steps: number, action: () => void): boolean {
  return attempt(failure, () => {
    action();
    const next = assist.board();
    batch(() => {
      undoable.value += steps;
      board.value = next;
      draft.value = undefined;
    });
    if (next && next.position !== read(KEY)) write(KEY, next.position);
  });
}

/** Takes a position in any form that the command line does. */
export function enter(text: string): void {
  notice.value = undefined;
  change('The board was not taken', 1, () => assist.set(text));
}

export function place(direction: Direction, row: number, column: number, tile: number): void {
  change('The tile was not placed', 1, () => assist.play(direction, row, column, tile));
}

export function undo(): void {
  if (undoable.peek() > 0) change('Nothing was undone', -1, () => assist.undo());
}

export function edit(): void {
  draft.value = board.peek();
}

const stored = read(KEY);
if (stored !== undefined) change('The last board for advice is lost', 1, () => assist.set(stored));
