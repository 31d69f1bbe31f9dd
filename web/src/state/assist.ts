// The game that is played elsewhere, and the editor for its board.

import { batch, signal } from '@preact/signals';
import { Assist, Editor, makeBoard } from '../core.ts';
import type { Board, Direction, Draft } from '../core.ts';
import { cause } from '../words.ts';
import { attempt, warn } from './messages.ts';
import { onWrite, read, write } from './storage.ts';

const [BOARD, MOVE] = ['assist', 'assist-move'];

/** What is known of the turn that is being made. */
export interface Turn {
  /** The move that the player was told to make. It stays, even if the coach would now say another. */
  advised?: Direction;
  /** The move that they made, if they have said so. */
  made?: Direction;
  tile?: number;
}

export const assist = new Assist();
/** The board to advise on; none until one is entered. */
export const board = signal<Board | undefined>();
export const turn = signal<Turn>({});
/** The turn of each earlier board, which Undo brings back with it. */
export const earlier = signal<readonly Turn[]>([]);
/** The board in the editor, while that is open. */
export const draft = signal<Draft | undefined>();

let editor: Editor;

export function emptyBoard(rows: number, columns: number): Board {
  return makeBoard(rows, columns, new Uint8Array(rows * columns));
}

/** Opens the editor on a board in any form. */
export function edit(text: string, cell = 0): void {
  editor = new Editor(text, cell);
  draft.value = editor.view();
}

/** Says whether the editor took it. */
export function changeDraft(change: (editor: Editor) => void): boolean {
  const isTaken = attempt('That is no tile', () => change(editor));
  draft.value = editor.view();
  return isTaken;
}

export function amend(change: Turn): void {
  turn.value = { ...turn.peek(), ...change };
  const { advised, made = advised } = turn.peek();
  write(MOVE, `${board.peek()?.position ?? ''} ${made ?? ''}`);
}

function show(turns: readonly Turn[], now: Turn): void {
  batch(() => {
    earlier.value = turns;
    board.value = assist.board();
    draft.value = undefined;
    turn.value = {};
    amend(now);
  });
  write(BOARD, board.peek()?.position ?? '');
}

function advance(failure: string, action: () => void): void {
  const turns = board.peek() ? [...earlier.peek(), { ...turn.peek(), tile: undefined }] : [];
  if (attempt(failure, action)) show(turns, {});
}

/** Takes a position in any form that the command line does. */
export function enter(text: string): void {
  advance('The board was not taken', () => assist.set(text));
}

export function place(direction: Direction, row: number, column: number): void {
  advance('The tile was not placed', () => assist.play(direction, row, column, turn.peek().tile ?? 2));
}

export function hasMadeAnother({ advised, made }: Turn): boolean {
  return made !== undefined && made !== advised;
}

/** Takes back the last thing that the player said: another move, or else a new tile. */
export function undo(): void {
  const last = earlier.peek().at(-1);
  if (hasMadeAnother(turn.peek())) amend({ made: undefined });
  else if (last && attempt('Nothing was undone', () => assist.undo()))
    show(earlier.peek().slice(0, -1), last);
}

function resume(): void {
  const [position, [movedOn, way]] = [read(BOARD), read(MOVE)?.split(' ') ?? []];
  if (!position) return;
  try {
    assist.set(position);
  } catch (error) {
    return warn(`The last board in Assist is lost: ${cause(error)}`);
  }
  const move = (['left', 'up', 'down', 'right'] as const).find((name) => name === way && assist.after(name));
  show([], movedOn === position ? { advised: move } : {});
}

edit(emptyBoard(4, 4).position);
resume();
onWrite((key) => {
  if (key === BOARD && !board.peek()) resume();
});
