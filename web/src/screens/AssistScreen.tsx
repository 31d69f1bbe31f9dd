import { Pencil, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Board, Direction } from '../core.ts';
import { assist, board, draft, edit, enter, place, undo, undoable } from '../state/assist.ts';
import { dialog } from '../state/route.ts';
import { useHint } from '../ui/answer.ts';
import { Arrow } from '../ui/Arrow.tsx';
import { BoardView } from '../ui/BoardView.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { CellButton } from '../ui/CellButton.tsx';
import { Choices } from '../ui/Choices.tsx';
import { HintCard } from '../ui/HintCard.tsx';
import { useKeys } from '../ui/keys.ts';
import { Stage } from '../ui/Stage.tsx';
import { Editor } from './Editor.tsx';

function Adviser({ before }: { before: Board }): VNode {
  const hint = useHint(before);
  // What the player says is different this turn.
  const [turn, setTurn] = useState<{ before?: Board; direction?: Direction; tile?: number }>({});
  const { direction = hint.fresh?.moves[0]?.direction, tile = 2 } = turn.before === before ? turn : {};
  const after = useMemo(() => direction && assist.after(direction), [before, direction]);
  const amend = (change: typeof turn): void =>
    setTurn({ ...(turn.before === before && turn), before, ...change });
  const choose = (way: Direction): void => {
    if (assist.after(way)) amend({ direction: way });
  };
  useKeys({ u: undo, backspace: undo, e: edit, 2: () => amend({ tile: 2 }), 4: () => amend({ tile: 4 }) });

  // The button that was pressed is gone with its cell, so the focus goes to the next turn's first.
  const [holder, keepsFocus] = [useRef<HTMLDivElement>(null), useRef(false)];
  useLayoutEffect(() => {
    if (!after || !keepsFocus.current) return;
    keepsFocus.current = false;
    holder.current?.querySelector('button')?.focus({ preventScroll: true });
  }, [after]);
  const put = (cell: number): void => {
    keepsFocus.current = true;
    if (direction) place(direction, Math.floor(cell / before.columns), cell % before.columns, tile);
  };

  return (
    <>
      <div class="status order">
        {direction && (
          <span class="way">
            <Arrow direction={direction} />
          </span>
        )}
        <div>
          <h2>{direction ? `Move ${direction}` : hint.fresh ? 'No move is left' : 'Your board'}</h2>
          <p class="note">
            {direction ? 'Then tap where the new tile came.' : 'Edit it if it is not as in your game.'}
          </p>
        </div>
      </div>
      <Stage board={before} onMove={choose}>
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
      <div class="panel">
        <div class="actions">
          <Choices
            label="New tile"
            choices={[2, 4]}
            chosen={tile}
            onChoose={(value) => amend({ tile: value })}
          />
          <IconButton icon={Undo2} label="Undo" isOff={undoable.value < 1} onClick={undo} />
          <Button icon={Pencil} label="Edit" onClick={edit} />
        </div>
        <HintCard hint={hint} chosen={direction} onChoose={choose} />
        {after && (
          <div class="card before">
            <BoardView board={before} isThumbnail />
            <p class="note">Your board before the move. If you make another move, choose it in the list.</p>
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
  if (draft.value) return <Editor board={draft.value} />;
  return board.value ? <Adviser before={board.value} /> : null;
}
