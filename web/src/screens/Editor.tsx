import { Check, Eraser } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Draft, Editor as Keys } from '../core.ts';
import { board as advised, changeDraft, draft, edit, emptyBoard, enter } from '../state/assist.ts';
import { narrate } from '../state/messages.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button } from '../ui/Button.tsx';
import { CellButton } from '../ui/CellButton.tsx';
import { moveKeys, useKeys } from '../ui/keys.ts';
import { SizeFields } from '../ui/SizeFields.tsx';
import { Stage } from '../ui/Stage.tsx';
import { colourOf, tileText } from '../ui/Tile.tsx';

/** Takes a board cell by cell, or as text. Whichever was changed last is the board. */
export function Editor({ board, cell, typed }: Draft): VNode {
  const [text, setText] = useState('');
  const holder = useRef<HTMLDivElement>(null);

  const change = (action: (editor: Keys) => void): boolean => {
    setText('');
    return changeDraft(action);
  };
  /** Puts the number that is being typed in its cell. */
  const finished = (): string | undefined =>
    changeDraft((editor) => editor.write(draft.peek()?.typed ? ' ' : ''))
      ? draft.peek()?.board.position
      : undefined;
  const select = (at: number): void => edit(finished() ?? board.position, at);
  const start = ({ rows, columns }: { rows: number; columns: number }): void => {
    setText('');
    edit(emptyBoard(rows, columns).position);
  };
  const choose = (rank: number): void => {
    edit(board.position, cell);
    change((editor) => editor.write(`${rank && 2 ** rank} `));
    narrate(`${rank ? 2 ** rank : 'Empty'}. Next cell.`);
  };
  const preview = (typing: string): void => {
    setText(typing);
    try {
      edit(typing);
    } catch {
      // It is not a board yet. Advise says why, if it never becomes one.
    }
  };
  const advise = (): void => {
    const position = text.trim() ? text : finished();
    if (position) enter(position);
  };

  const focusCell = (): void => holder.current?.querySelector<HTMLElement>('[aria-current=true]')?.focus();
  const type = (letter: string) => (): void => {
    change((editor) => editor.write(letter));
    focusCell();
  };
  useKeys({
    ...moveKeys((direction) => change((editor) => editor.step(direction))),
    ...Object.fromEntries(Array.from('0123456789. ', (letter) => [letter, type(letter)])),
    backspace: () => change((editor) => editor.backspace()),
    enter: () => (typed && cell + 1 < board.ranks.length ? type(' ')() : advise()),
  });
  useLayoutEffect(() => {
    if (holder.current?.contains(document.activeElement)) focusCell();
  }, [cell]);

  return (
    <>
      <div class="status order">
        <div>
          <h2>Enter your board</h2>
          <p class="note">Pick each tile, or paste below.</p>
        </div>
        <Button icon={Check} label="Advise" isPrimary onClick={advise} />
      </div>
      <Stage board={board}>
        <div ref={holder} data-types>
          <BoardView
            board={board}
            control={(at, tiles) => (
              <CellButton
                board={board}
                cell={at}
                isSelected={at === cell}
                isStop={at === cell}
                onClick={() => select(at)}
              >
                {at === cell && typed ? (
                  <span class="tile" style={{ '--digits': typed.length }}>
                    {typed}
                  </span>
                ) : (
                  tiles
                )}
              </CellButton>
            )}
          />
        </div>
      </Stage>
      <div class="panel">
        <div class="palette" role="group" aria-label="Tiles" data-repeats>
          <button type="button" aria-label="Empty" onClick={() => choose(0)}>
            <Eraser aria-hidden="true" />
          </button>
          {Array.from({ length: board.largest }, (_, index) => (
            <button key={index} type="button" class={colourOf(index + 1)} onClick={() => choose(index + 1)}>
              {tileText(index + 1, 5)}
            </button>
          ))}
        </div>
        <div class="card">
          <SizeFields sides={board} onChange={start} />
          <textarea
            rows={2}
            aria-label="A board as text"
            placeholder={'Or paste the numbers, a row a line:\n0 2 0 4'}
            spellcheck={false}
            value={text}
            onInput={(event) => preview(event.currentTarget.value)}
          />
          <div class="actions">
            <Button label="Use the text" isOff={!text.trim()} onClick={advise} />
            <Button label="Clear" onClick={() => start(board)} />
            {advised.value && <Button label="Cancel" onClick={() => (draft.value = undefined)} />}
          </div>
        </div>
      </div>
    </>
  );
}
