import { IterationCcw, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Game } from '../state/game.ts';
import { trial } from '../state/review.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Tool } from '../ui/Button.tsx';
import { LastMove } from '../ui/HintCard.tsx';
import { useKeys } from '../ui/keys.ts';
import { Stage } from '../ui/Stage.tsx';
import { counted, grouped } from '../words.ts';

function goBack(): void {
  trial.value = undefined;
}

/** Other moves than those of the game under review, each with its mark. */
export function Trial({ game, from }: { game: Game; from: number }): VNode {
  const { board, place, moves, isOver } = game.view.value;
  const undo = (): void => {
    if (game.view.peek().place > from) game.step(-1);
  };
  useKeys({ u: undo, backspace: undo, f: goBack, escape: goBack });
  return (
    <>
      <div class="status order">
        <div>
          <h2>Trying from move {grouped(moves - place + from + 1)}</h2>
          <p class="note">{isOver ? 'No move is left.' : `${counted(place - from, 'move')}, on a copy.`}</p>
        </div>
      </div>
      <Stage board={board} onMove={(direction) => game.play(direction)}>
        <BoardView board={board} motion={game.motion.value} />
      </Stage>
      <div class="toolbar">
        <Tool icon={Undo2} label="Undo" repeats isOff={place === from} onClick={undo} />
        <Tool icon={IterationCcw} label="Back to the review" word="Back" isPrimary onClick={goBack} />
      </div>
      <div class="panel">
        {place > from ? <LastMove game={game} /> : <p class="note intro">Make any move, to see its odds.</p>}
      </div>
    </>
  );
}
