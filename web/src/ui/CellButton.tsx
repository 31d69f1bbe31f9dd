import type { ComponentChildren, VNode } from 'preact';
import { cellName } from '../core.ts';
import type { Board } from '../core.ts';

interface Props {
  board: Board;
  cell: number;
  onClick: () => void;
  isSelected?: boolean;
  /** Whether the Tab key stops at it. */
  isStop?: boolean;
  children?: ComponentChildren;
}

export function CellButton({ board, cell, onClick, isSelected, isStop = true, children }: Props): VNode {
  const rank = board.ranks[cell] ?? 0;
  const name = cellName(Math.floor(cell / board.columns), cell % board.columns);
  return (
    <button
      type="button"
      aria-label={`${name}, ${rank ? 2 ** rank : 'empty'}`}
      aria-current={isSelected}
      tabIndex={isStop ? 0 : -1}
      onClick={onClick}
    >
      {children}
    </button>
  );
}
