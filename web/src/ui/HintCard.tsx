import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Board, Direction } from '../core.ts';
import { botName } from '../engine/bots.ts';
import { activity } from '../engine/client.ts';
import type { Game } from '../state/game.ts';
import { useAdvice } from './answer.ts';
import type { Hint } from './answer.ts';
import { Verdict } from './Verdict.tsx';
import { StandIn, Waiting } from './Waiting.tsx';

interface Props {
  board: Board;
  hint: Hint;
  /** The move that has been made on that board, if the advice comes after it. */
  played?: Direction;
  /** Without these, choosing a move only shows its reason. */
  chosen?: Direction;
  onChoose?: (direction: Direction) => void;
}

export function HintCard({ board, hint, played, chosen, onChoose }: Props): VNode {
  const [looked, look] = useState<{ position?: string; direction?: Direction }>({});
  const { value: advice, by, error } = hint;
  const own = looked.position === board.position ? looked.direction : (played ?? advice?.moves[0]?.direction);
  return (
    <>
      {!advice && (error !== undefined || activity.value) ? (
        <Waiting {...hint} />
      ) : (
        <Verdict
          label={played ? 'Your last move' : 'Hint'}
          board={board}
          advice={advice}
          aside={played ? `last move: ${played}` : by && `by ${botName(by)}`}
          chosen={chosen ?? own}
          onChoose={onChoose ?? ((direction) => look({ position: board.position, direction }))}
        />
      )}
      <StandIn size={board.size} />
    </>
  );
}

/** The mark of a game's last move. It says nothing of the board in view, so it is no aid. */
export function LastMove({ game }: { game: Game }): VNode | null {
  const view = game.view.value;
  const last = useMemo(() => game.session.lastMove(), [view]);
  const hint = useAdvice(last?.before, view, true);
  return last ? <HintCard board={last.before} hint={hint} played={last.direction} /> : null;
}
