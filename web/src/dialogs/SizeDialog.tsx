import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { chooseBoard, current } from '../state/current.ts';
import { closeDialog } from '../state/route.ts';
import { Button } from '../ui/Button.tsx';
import { SizeFields } from '../ui/SizeFields.tsx';
import type { Sides } from '../ui/SizeFields.tsx';
import { Dialog } from './Dialog.tsx';

const USUAL_SIDES = [3, 4, 5, 6, 8, 16];

function choose({ rows, columns }: Sides): void {
  void chooseBoard(`${rows}x${columns}`, current.peek().view.peek().fours).then(closeDialog);
}

export function SizeDialog(): VNode {
  const { board, foursLabel } = current.peek().view.peek();
  const [sides, setSides] = useState<Sides>(board);
  return (
    <Dialog title="Choose a board">
      <div class="sizes">
        {USUAL_SIDES.map((side) => (
          <button
            key={side}
            type="button"
            class="button"
            onClick={() => choose({ rows: side, columns: side })}
          >
            <span class="lattice" style={{ '--side': side }} />
            {side}×{side}
          </button>
        ))}
      </div>
      <div class="custom">
        <SizeFields sides={sides} onChange={setSides} />
        <Button label={`Play ${sides.rows}×${sides.columns}`} isPrimary onClick={() => choose(sides)} />
      </div>
      {foursLabel && (
        <Button label="Back to 10% fours" onClick={() => void chooseBoard(board.size).then(closeDialog)} />
      )}
      <p class="note">Each board goes on with its own game.</p>
    </Dialog>
  );
}
