import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Board, Motion, TilePath } from '../core.ts';
import { sizeName } from '../words.ts';
import { Tile } from './Tile.tsx';

interface Props {
  board: Board;
  motion?: Motion;
  /** A cell to point out. */
  marked?: number;
  /** Makes each cell a control, from its tiles. */
  control?: (cell: number, tiles: ComponentChildren) => ComponentChildren;
  /** A picture of the board, which a screen reader passes over. */
  isThumbnail?: boolean;
}

let motions = 0;

function mostDigits({ rows, columns }: Board): number {
  const side = Math.max(rows, columns);
  return side <= 5 ? 6 : side <= 8 ? 4 : 3;
}

/** A cell draws the tiles that end in it. They are new elements after each move, so their animations start. */
function tilesOf(board: Board, cell: number, arrivals: TilePath[], isNew: boolean, stamp: number): VNode[] {
  const [rank, { columns }, digits] = [board.ranks[cell] ?? 0, board, mostDigits(board)];
  const offset = ({ from }: TilePath): [number, number] => [
    (from % columns) - (cell % columns),
    Math.floor(from / columns) - Math.floor(cell / columns),
  ];
  const [first, second] = arrivals;
  if (rank === 0) return [];
  if (isNew) return [<Tile key={stamp} rank={rank} mostDigits={digits} effect="appears" />];
  if (first && second) {
    const halves = arrivals.map((path) => (
      <Tile
        key={`${stamp} ${path.from}`}
        rank={path.rank}
        mostDigits={digits}
        effect="vanishes"
        offset={offset(path)}
      />
    ));
    return [...halves, <Tile key={stamp} rank={rank} mostDigits={digits} effect="merges" />];
  }
  if (first && first.from !== cell) {
    return [<Tile key={stamp} rank={rank} mostDigits={digits} effect="slides" offset={offset(first)} />];
  }
  return [<Tile key="still" rank={rank} mostDigits={digits} />];
}

export function BoardView({ board, motion, marked, control, isThumbnail }: Props): VNode {
  const { rows, columns, ranks } = board;
  const stamp = useMemo(() => ++motions, [motion]);
  const arrivals = ranks.map((): TilePath[] => []);
  for (const path of motion?.paths ?? []) arrivals[path.to]?.push(path);

  const cellAt = (cell: number): VNode => {
    const tiles = tilesOf(board, cell, arrivals[cell] ?? [], motion?.spawn === cell, stamp);
    return (
      <div key={cell} class={cell === marked ? 'cell marked' : 'cell'} role="gridcell">
        {control?.(cell, tiles) ?? (
          <>
            <span class="unseen">{ranks[cell] ? 2 ** ranks[cell] : 'empty'}</span>
            {tiles}
          </>
        )}
      </div>
    );
  };
  // In a grid that has the focus, a screen reader passes the arrow keys on to the page.
  return (
    <div class="frame" style={{ '--rows': rows, '--columns': columns }} aria-hidden={isThumbnail}>
      <div
        class="board"
        role="grid"
        aria-label={`${sizeName(board.size)} board`}
        tabIndex={isThumbnail || control ? undefined : 0}
        data-position={board.position}
      >
        {Array.from({ length: rows }, (_, row) => (
          <div key={row} class="row" role="row">
            {Array.from({ length: columns }, (_, column) => cellAt(row * columns + column))}
          </div>
        ))}
      </div>
    </div>
  );
}
