import { Check, Eraser } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { makeBoard } from '../core.ts';
import type { Board, Direction } from '../core.ts';
import { board as advised, draft, emptyBoard, enter } from '../state/assist.ts';
import { narrate } from '../state/messages.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button } from '../ui/Button.tsx';
import { CellButton } from '../ui/CellButton.tsx';
import { moveKeys, useKeys } from '../ui/keys.ts';
import { SizeFields } from '../ui/SizeFields.tsx';
import { Stage } from '../ui/Stage.tsx';
import { colourOf, tileText } from '../ui/Tile.tsx';

/** Takes a board cell by cell: each tile that is chosen moves on to the next cell. */
export function Editor({ board }: { board: Board }): VNode {
  const { rows, columns, ranks, largest } = board;
  const [selected, select] = useState(0);
  const [text, setText] = useState('');
  const [holder, typed] = [useRef<HTMLDivElement>(null), useRef('')];
  const cell = Math.min(selected, ranks.length - 1);

  const set = (rank: number): void => {
    draft.value = makeBoard(rows, columns, ranks.with(cell, rank));
  };
  const step = (cells: number): void => {
    typed.current = '';
    select((cell + cells + ranks.length) % ranks.length);
  };
  const choose = (rank: number): void => {
    set(rank);
    step(1);
    narrate(`${rank ? 2 ** rank : 'Empty'}. Next cell.`);
  };
  // Digits give the first tile that starts with them, so 1 is 16 until a 0 makes it 1024.
  const type = (digit: string): void => {
    const rankOf = (start: string): number =>
      Array.from({ length: largest + 1 }, (_, rank) => String(rank && 2 ** rank)).findIndex((tile) =>
        tile.startsWith(start),
      );
    typed.current = rankOf(typed.current + digit) < 0 ? digit : typed.current + digit;
    if (rankOf(typed.current) >= 0) set(rankOf(typed.current));
  };
  const steps: Record<Direction, number> = { left: -1, right: 1, up: -columns, down: columns };
  useKeys({
    ...moveKeys((direction) => step(steps[direction])),
    ...Object.fromEntries(Array.from('0123456789', (digit) => [digit, () => type(digit)])),
    backspace: () => set(0),
    delete: () => set(0),
  });
  useLayoutEffect(() => {
    const isInside = holder.current?.contains(document.activeElement);
    if (isInside) holder.current?.querySelector<HTMLElement>('[aria-current=true]')?.focus();
  }, [cell]);

  return (
    <>
      <div class="status order">
        <div>
          <h2>Enter your board</h2>
          <p class="note">Choose each cell’s tile, or paste it all.</p>
        </div>
        <Button icon={Check} label="Advise" isPrimary onClick={() => enter(board.position)} />
      </div>
      <Stage board={board}>
        <div ref={holder}>
          <BoardView
            board={board}
            control={(at, tiles) => (
              <CellButton
                board={board}
                cell={at}
                isSelected={at === cell}
                isStop={at === cell}
                onClick={() => step(at - cell)}
              >
                {tiles}
              </CellButton>
            )}
          />
        </div>
      </Stage>
      <div class="panel">
        <div class="palette" role="group" aria-label="Tiles">
          <button type="button" aria-label="Empty" onClick={() => choose(0)}>
            <Eraser aria-hidden="true" />
          </button>
          {Array.from({ length: largest }, (_, index) => (
            <button key={index} type="button" class={colourOf(index + 1)} onClick={() => choose(index + 1)}>
              {tileText(index + 1, 5)}
            </button>
          ))}
        </div>
        <div class="card">
          <SizeFields
            sides={board}
            onChange={(sides) => (draft.value = emptyBoard(sides.rows, sides.columns))}
          />
          <textarea
            rows={2}
            aria-label="A board as text"
            placeholder={'Or paste the numbers, a row a line:\n0 2 0 4'}
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <div class="actions">
            <Button label="Use the text" isOff={!text.trim()} onClick={() => enter(text)} />
            <Button label="Clear" onClick={() => (draft.value = emptyBoard(rows, columns))} />
            {advised.value && <Button label="Cancel" onClick={() => (draft.value = undefined)} />}
          </div>
        </div>
      </div>
    </>
  );
}
