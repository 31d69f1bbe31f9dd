import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { cellName, narrateBoard } from '../core.ts';
import type { Board, Direction } from '../core.ts';
import { narrate } from '../state/messages.ts';
import { Arrow, ARROWS } from './Arrow.tsx';
import { IconButton } from './Button.tsx';
import { DIRECTIONS, moveKeys, useKeys } from './keys.ts';

const SWIPE_PIXELS = 22;

let hasBeenShown = false;

interface Props {
  board: Board;
  /** Takes the keys, the swipes and the buttons that move. */
  onMove?: (direction: Direction) => void;
  /** A move to point out, at the edge that it slides toward. */
  pointer?: Direction;
  children: ComponentChildren;
}

/** The letters and numbers by which a reason names a cell. */
export function Coordinates({ board: { rows, columns } }: { board: Board }): VNode {
  return (
    <div class="coordinates" aria-hidden="true">
      <div class="letters">
        {Array.from({ length: columns }, (_, column) => (
          <span key={column}>{cellName(0, column).slice(0, -1)}</span>
        ))}
      </div>
      <div class="numbers">
        {Array.from({ length: rows }, (_, row) => (
          <span key={row}>{row + 1}</span>
        ))}
      </div>
    </div>
  );
}

/** The place of the board, and what listens there. */
export function Stage({ board, onMove, pointer, children }: Props): VNode {
  const touch = useRef<PointerEvent | undefined>(undefined);
  useKeys({ ...(onMove && moveKeys(onMove)), p: () => narrate(narrateBoard(board.position)) });

  // The control that brought this board into view may be gone, and with it the focus.
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    const hasLostFocus = hasBeenShown && document.activeElement === document.body;
    if (hasLostFocus)
      element.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
    hasBeenShown = true;
  }, []);

  // Only on the board, so that a scroll beside it makes no move. A second finger begins a pinch.
  const begin = (event: PointerEvent): void => {
    touch.current = event.isPrimary && event.button === 0 ? event : undefined;
  };
  // The move is made as soon as its direction is plain, not when the finger lifts.
  const follow = (event: PointerEvent): void => {
    if (touch.current?.pointerId !== event.pointerId || event.buttons === 0) return;
    const [x, y] = [event.clientX - touch.current.clientX, event.clientY - touch.current.clientY];
    if (Math.hypot(x, y) < SWIPE_PIXELS) return;
    touch.current = undefined;
    onMove?.(Math.abs(x) > Math.abs(y) ? (x > 0 ? 'right' : 'left') : y > 0 ? 'down' : 'up');
  };

  return (
    <div ref={element} class="stage">
      <div
        class={onMove ? 'fitted swipes' : 'fitted'}
        style={{ '--rows': board.rows, '--columns': board.columns }}
        onPointerDown={begin}
        onPointerMove={follow}
        onPointerUp={() => (touch.current = undefined)}
        onPointerCancel={() => (touch.current = undefined)}
      >
        <Coordinates board={board} />
        {children}
        {pointer && (
          <span class={`pointer ${pointer}`}>
            <Arrow direction={pointer} />
          </span>
        )}
        {onMove && (
          // A screen reader on a phone keeps the swipes for itself.
          <div class="pad" role="group" aria-label="Moves">
            {DIRECTIONS.map((way) => (
              <IconButton
                key={way}
                icon={ARROWS[way]}
                label={`Move ${way}`}
                repeats
                onClick={() => onMove(way)}
              />
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
