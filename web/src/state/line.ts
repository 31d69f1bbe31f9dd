// The short line in which a move goes wrong, while it is stepped through.

import { signal } from '@preact/signals';
import type { Board, Choice, Direction, Frame } from '../core.ts';
import { tell } from './messages.ts';
import { openDialog } from './route.ts';

export const line = signal<{ board: Board; direction: Direction; frames: Frame[] } | undefined>();

export function showLine(board: Board, { direction, line: frames }: Choice): void {
  if (!frames) return tell('Only a mistake has a line to step through.');
  line.value = { board, direction, frames };
  openDialog('line');
}
