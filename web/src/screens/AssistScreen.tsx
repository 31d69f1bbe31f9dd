import { Pencil, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Board, Direction } from '../core.ts';
import {
  amend,
  assist,
  board,
  draft,
  earlier,
  edit,
  enter,
  hasMadeAnother,
  place,
  turn,
  undo,
} from '../state/assist.ts';
import { current } from '../state/current.ts';
import { dialog } from '../state/route.ts';
import { useHint } from '../ui/answer.ts';
import { Arrow } from '../ui/Arrow.tsx';
import { BoardView } from '../ui/BoardView.tsx';
import { Tool } from '../ui/Button.tsx';
import { CellButton } from '../ui/CellButton.tsx';
import { Choices } from '../ui/Choices.tsx';
import { HintCard } from '../ui/HintCard.tsx';
import { moveKeys, useKeys } from '../ui/keys.ts';
import { Stage } from '../ui/Stage.tsx';
import { Editor } from './Editor.tsx';

function choose(made: Direction): void {
  if (assist.after(made)) amend({ made });
}

function Adviser({ before }: { before: Board }): VNode {
  const { fours, foursLabel } = current.value.view.value;
  // The player acts on it elsewhere, so it must not change once it is shown.
  const hint = useHint(before, { fours, narrows: false });
  const { advised, made: direction = advised, tile = 2 } = turn.value;
  const best = hint.value?.moves[0]?.direction;
  useLayoutEffect(() => {
    if (best && !advised) amend({ advised: best });
  }, [best, advised]);
  const after = useMemo(() => direction && assist.after(direction), [before, direction]);
  const isAnother = hasMadeAnother(turn.value);
  const editBoard = (): void => edit(before.position);
  useKeys({
    ...moveKeys(choose),
    u: undo,
    backspace: undo,
    e: editBoard,
    2: () => amend({ tile: 2 }),
    4: () => amend({ tile: 4 }),
  });

  // The button that was pressed is gone with its cell, so the focus goes to the next turn's first.
  const [holder, keepsFocus] = [useRef<HTMLDivElement>(null), useRef(false)];
  useLayoutEffect(() => {
    if (!after || !keepsFocus.current) return;
    keepsFocus.current = false;
    holder.current?.querySelector('button')?.focus({ preventScroll: true });
  }, [after]);
  const put = (cell: number): void => {
    keepsFocus.current = true;
    if (direction) place(direction, Math.floor(cell / before.columns), cell % before.columns);
  };

  const idle = hint.value && !best ? 'No move is left' : 'Your board';
  return (
    <>
      <div class="status order">
        <span class="way">{direction && <Arrow direction={direction} />}</span>
        <div>
          <h2>{direction ? `${isAnother ? 'You moved' : 'Move'} ${direction}` : idle}</h2>
          <p class="note">{direction ? 'Then tap where the new tile came.' : 'Edit it if it is wrong.'}</p>
        </div>
      </div>
      {/* It takes no swipes: a tap that slips would change the move. */}
      <Stage board={before}>
        <div ref={holder} class="targets">
          <BoardView
            board={after?.board ?? before}
            motion={after?.motion}
            control={(cell) =>
              after?.board.ranks[cell] === 0 ? (
                <CellButton board={after.board} cell={cell} onClick={() => put(cell)} />
              ) : null
            }
          />
        </div>
      </Stage>
      <div class="toolbar">
        <Choices label="New tile" choices={[2, 4]} chosen={tile} onChoose={(tile) => amend({ tile })} />
        <Tool icon={Undo2} label="Undo" isOff={earlier.value.length === 0 && !isAnother} onClick={undo} />
        <Tool icon={Pencil} label="Edit" onClick={editBoard} />
      </div>
      <div class="panel">
        <HintCard board={before} hint={hint} chosen={direction} onChoose={choose} />
        {foursLabel && <p class="note">The advice is for {foursLabel}, as in your game here.</p>}
        {after && (
          <div class="card before">
            <BoardView board={before} isThumbnail />
            <p class="note">Your board before the move. If you make another move, choose it above.</p>
          </div>
        )}
      </div>
    </>
  );
}

function paste(event: ClipboardEvent): void {
  if (event.target instanceof HTMLTextAreaElement || dialog.peek()) return;
  enter(event.clipboardData?.getData('text') ?? '');
}

export function AssistScreen(): VNode | null {
  useEffect(() => {
    document.addEventListener('paste', paste);
    return () => document.removeEventListener('paste', paste);
  }, []);
  if (draft.value) return <Editor {...draft.value} />;
  return board.value ? <Adviser before={board.value} /> : null;
}
