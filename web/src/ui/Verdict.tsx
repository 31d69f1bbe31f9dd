import type { ComponentChildren, VNode } from 'preact';
import type { Choice, Direction } from '../core.ts';
import { capitalized } from '../words.ts';
import { Arrow } from './Arrow.tsx';
import { DIRECTIONS } from './keys.ts';

const RANKINGS = ['best', 'second', 'third', 'fourth'];

interface Props {
  /** The name of the region. */
  label: string;
  title: string;
  aside?: string;
  /** The legal moves, best first. There are none while they are awaited. */
  moves?: Choice[];
  chosen?: Direction;
  onChoose: (direction: Direction) => void;
  /** Goes before the reason of the chosen move. */
  lead?: string;
  /** Goes beside that reason. */
  children?: ComponentChildren;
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
export function Verdict({ label, title, aside, moves, chosen, onChoose, lead, children }: Props): VNode {
  const shown = moves?.find(({ direction }) => direction === chosen);
  const button = (way: Direction): VNode => {
    const place = moves?.findIndex(({ direction }) => direction === way) ?? -1;
    const move = moves?.[place];
    return (
      <button
        key={way}
        type="button"
        class={`move ${move?.grade ?? (place === 0 ? 'best' : '')}`}
        aria-pressed={move && way === chosen}
        aria-disabled={!move || undefined}
        data-place={move && place}
        onClick={move && (() => onChoose(way))}
      >
        <span class="way">
          <Arrow direction={way} />
        </span>
        <b>{capitalized(way)}</b>
        {move?.odds ? <span class="bar" style={{ '--share': move.odds.chance }} /> : <span />}
        <span class="odds">{move ? (move.odds?.text ?? RANKINGS[place]) : moves ? '–' : ''}</span>
        <span class="reason">{move ? <Reason move={move} /> : moves && 'Nothing moves that way.'}</span>
      </button>
    );
  };
  return (
    <section class="card verdict" aria-label={label} aria-busy={!moves}>
      <h2>
        <span class="clipped">{title}</span> <small>{aside}</small>
      </h2>
      <div class="moves">{DIRECTIONS.map(button)}</div>
      <div class="why">
        <p>
          {lead}{' '}
          <span class="reason" aria-hidden="true">
            {shown && <Reason move={shown} />}
          </span>
        </p>
        {children}
      </div>
    </section>
  );
}
