import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { current, newGame } from '../state/current.ts';
import { Button } from '../ui/Button.tsx';
import { SizeFields } from '../ui/SizeFields.tsx';
import type { Sides } from '../ui/SizeFields.tsx';
import { close, Dialog } from './Dialog.tsx';

const USUAL_SIDES = [3, 4, 5, 6, 8, 16];

function start({ rows, columns }: Sides): void {
  newGame(`${rows}x${columns}`);
  close();
}

export function SizeDialog(): VNode {
  const [sides, setSides] = useState<Sides>(current.peek().view.peek().board);
  return (
    <Dialog title="A new game">
      <div class="sizes">
        {USUAL_SIDES.map((side) => (
          <button
            key={side}
            type="button"
            class="button"
            onClick={() => start({ rows: side, columns: side })}
          >
            <span class="lattice" style={{ '--side': side }} />
            {side}×{side}
          </button>
        ))}
      </div>
      <SizeFields sides={sides} onChange={setSides} />
      <Button label={`Start ${sides.rows}×${sides.columns}`} isPrimary onClick={() => start(sides)} />
      <p class="note">Your present game is kept under Games and files.</p>
    </Dialog>
  );
}
