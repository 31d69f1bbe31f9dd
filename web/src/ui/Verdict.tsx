import type { VNode } from 'preact';
import type { Advice, Board, Choice, Direction } from '../core.ts';
import { showLine } from '../state/line.ts';
import { capitalized } from '../words.ts';
import { Arrow } from './Arrow.tsx';
import { Button } from './Button.tsx';
import { DIRECTIONS, useKeys } from './keys.ts';

const RANKINGS = ['best', 'second', 'third', 'fourth'];

interface Props {
  /** The name of the region. */
  label: string;
  /** The board that the advice is on. */
  board: Board;
  /** There is none while it is awaited. */
  advice?: Advice;
  aside?: string;
  chosen?: Direction;
  onChoose: (direction: Direction) => void;
  /** With no advice, these moves can be chosen all the same. */
  offered?: Direction[];
}

function Reason({ move: { grade, reason } }: { move: Choice }): VNode {
  return (
    <>
      {grade && grade !== 'best' && <em class={grade}>{capitalized(grade)}. </em>}
      {reason}
    </>
  );
}

/** The four moves, each always in the same place. A narrow panel has room only for the reason of the chosen one. */
export function Verdict({ label, board, advice, aside, chosen, onChoose, offered }: Props): VNode {
  const shown = advice?.moves.find(({ direction }) => direction === chosen);
  const why = (): void => shown && showLine(board, shown);
  useKeys({ y: why });
  const button = (way: Direction): VNode => {
    const place = advice?.moves.findIndex(({ direction }) => direction === way) ?? -1;
    const move = advice?.moves[place];
    const isOn = move !== undefined || offered?.includes(way);
    return (
      <button
        key={way}
        type="button"
        class={`move ${move?.grade ?? ''}`}
        aria-pressed={move && way === chosen}
        aria-disabled={!isOn || undefined}
        data-place={move && place}
        onClick={isOn ? () => onChoose(way) : undefined}
      >
        <span class="way">
          <Arrow direction={way} />
        </span>
        <b>{capitalized(way)}</b>
        {move?.figure ? <span class="bar" style={{ '--share': move.figure.chance }} /> : <span />}
        <span class="odds">{move ? (move.figure?.text ?? RANKINGS[place]) : isOn ? '?' : advice && '–'}</span>
        <span class="reason">{move ? <Reason move={move} /> : advice && 'Nothing moves that way.'}</span>
      </button>
    );
  };
  return (
    <section class="card verdict" aria-label={label} aria-busy={!offered && !advice?.isSettled}>
      <h2>
        <span class="clipped">{advice?.title ?? label}</span>{' '}
        <small>
          {aside}
          {advice?.isSettled === false && ' …'}
        </small>
      </h2>
      <div class="moves">{DIRECTIONS.map(button)}</div>
      <div class="why">
        <p>
          <span class="reason" aria-hidden="true">
            {shown && <Reason move={shown} />}
          </span>{' '}
          {shown === advice?.moves[0] && advice?.remark}{' '}
          {advice?.moves[0]?.figure && <span class="note meaning">This is {advice.meaning}.</span>}
        </p>
        {shown?.line && <Button label="Why" onClick={why} />}
      </div>
    </section>
  );
}
