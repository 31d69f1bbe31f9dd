import type { VNode } from 'preact';

const UNITS = ['', 'K', 'M', 'G'];
/** From this rank up the colours repeat. */
const FIRST_LARGE = 12;
const LARGE_COLOURS = 6;

/** The number, in powers of 1024 if it has more digits than fit. */
export function tileText(rank: number, mostDigits: number): string {
  const whole = String(2 ** rank);
  return whole.length <= mostDigits ? whole : `${2 ** (rank % 10)}${UNITS[Math.floor(rank / 10)] ?? ''}`;
}

export function colourOf(rank: number): string {
  return rank < FIRST_LARGE ? `rank-${rank}` : `large large-${(rank - FIRST_LARGE) % LARGE_COLOURS}`;
}

interface Props {
  rank: number;
  mostDigits: number;
  /** The name of its animation. */
  effect?: 'slides' | 'vanishes' | 'merges' | 'appears';
  /** The columns and rows from its cell to where it starts. */
  offset?: [number, number];
}

export function Tile({ rank, mostDigits, effect, offset }: Props): VNode {
  const text = tileText(rank, mostDigits);
  const style = { '--digits': text.length, '--x': offset?.[0], '--y': offset?.[1] };
  return (
    <span class={`tile ${colourOf(rank)} ${effect ?? ''}`} style={style} aria-hidden="true">
      {text}
    </span>
  );
}
