import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { makeBoard } from '../core.ts';
import { line } from '../state/line.ts';
import { closeDialog } from '../state/route.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button } from '../ui/Button.tsx';
import { Coordinates } from '../ui/Stage.tsx';
import { Dialog } from './Dialog.tsx';

const STEPS: Record<string, number | undefined> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  y: 1,
};

export function LineDialog(): VNode | null {
  // The first frame is the board that the visitor has just seen.
  const [at, setAt] = useState(1);
  const shown = line.value;
  const frame = shown?.frames[at];
  // After a reload the history has the dialog, but there is no line.
  useEffect(() => (frame ? undefined : closeDialog()), []);
  if (!frame) return null;
  const [{ rows, columns }, last] = [shown.board, shown.frames.length - 1];
  const board = makeBoard(rows, columns, frame.ranks);
  const step = (frames = 0): void => setAt((now) => Math.min(Math.max(now + frames, 0), last));
  return (
    <Dialog title={`How ${shown.direction} goes wrong`} onKeyDown={({ key }) => step(STEPS[key])}>
      <div class="line">
        <div class="stage">
          <div class="fitted" style={{ '--rows': rows, '--columns': columns }}>
            <Coordinates board={board} />
            <BoardView board={board} marked={frame.cell ?? undefined} />
          </div>
        </div>
        <p class="caption" role="status">
          <small>
            {at} of {last}
          </small>{' '}
          {frame.caption}
        </p>
        <div class="actions">
          <Button icon={ChevronLeft} label="Back" repeats isOff={at === 0} onClick={() => step(-1)} />
          <Button
            icon={ChevronRight}
            label="Next"
            isPrimary
            repeats
            isOff={at === last}
            onClick={() => step(1)}
          />
        </div>
      </div>
    </Dialog>
  );
}
