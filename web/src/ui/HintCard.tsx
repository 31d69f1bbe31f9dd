import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Board, Direction } from '../core.ts';
import { botName } from '../engine/bots.ts';
import { activity } from '../engine/client.ts';
import type { Hint } from './answer.ts';
import { Verdict } from './Verdict.tsx';
import { StandIn, Waiting } from './Waiting.tsx';

interface Props {
  board: Board;
  hint: Hint;
  /** Without these, choosing a move only shows its reason. */
  chosen?: Direction;
  onChoose?: (direction: Direction) => void;
}

export function HintCard({ board, hint, chosen, onChoose }: Props): VNode {
  const [looked, look] = useState<{ position?: string; direction?: Direction }>({});
  const { value: advice, by, error } = hint;
  const own = looked.position === board.position ? looked.direction : advice?.moves[0]?.direction;
  return (
    <>
      {!advice && (error !== undefined || activity.value) ? (
        <Waiting {...hint} />
      ) : (
        <Verdict
          label="Hint"
          title={!advice ? '\u00a0' : advice.moves[0]?.odds ? `Odds of ${advice.target}` : 'Ranking'}
          aside={by && `by ${botName(by)}`}
          moves={advice?.moves}
          chosen={chosen ?? own}
          onChoose={onChoose ?? ((direction) => look({ position: board.position, direction }))}
        />
      )}
      <StandIn size={board.size} />
    </>
  );
}
