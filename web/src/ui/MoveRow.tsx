import type { VNode } from 'preact';
import type { Choice } from '../core.ts';
import { capitalized } from '../words.ts';
import { Arrow } from './Arrow.tsx';

interface Props extends Choice {
  /** Shown where there are no odds. */
  ranking?: string;
}

/** A move with its odds, its grade and its reason. */
export function MoveRow({ direction, odds, grade, reason, ranking }: Props): VNode {
  return (
    <span class={`move ${grade ?? ''}`}>
      <span class="way">
        <Arrow direction={direction} />
      </span>
      <b>{capitalized(direction)}</b>
      {odds ? <span class="bar" style={{ '--share': odds.chance }} /> : <span />}
      <span class="odds">{odds?.text ?? ranking}</span>
      <span class="reason">
        {grade && grade !== 'best' && <em>{capitalized(grade)}. </em>}
        {reason}
      </span>
    </span>
  );
}
