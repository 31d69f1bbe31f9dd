import type { VNode } from 'preact';
import type { Direction } from '../core.ts';
import { activity } from '../engine/client.ts';
import { bot } from '../state/settings.ts';
import type { Hint } from './answer.ts';
import { MoveRow } from './MoveRow.tsx';
import { Waiting } from './Waiting.tsx';

const RANKINGS = ['best', 'second', 'third', 'fourth'];

interface Props {
  hint: Hint;
  chosen?: Direction;
  onChoose: (direction: Direction) => void;
}

export function HintCard({ hint, chosen, onChoose }: Props): VNode {
  const advice = hint.value;
  if (!advice || (!hint.fresh && activity.value)) return <Waiting {...hint} />;
  const hasOdds = advice.moves.some((move) => move.odds);
  return (
    <section class="card hint" aria-label="Hint" aria-busy={!hint.fresh}>
      <h2>
        {hasOdds ? `Odds of ${advice.target}` : 'Ranking'} <small>by {bot}</small>
      </h2>
      {advice.moves.map((move, place) => (
        <button
          key={place}
          type="button"
          aria-pressed={chosen && move.direction === chosen}
          onClick={() => onChoose(move.direction)}
        >
          <MoveRow {...move} ranking={RANKINGS[place]} />
        </button>
      ))}
      {advice.remark && <p class="note">{advice.remark}</p>}
    </section>
  );
}
