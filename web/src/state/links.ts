// Addresses that carry a board, a seed or a position.

import { Session } from '../core.ts';
import type { Board } from '../core.ts';
import { grouped } from '../words.ts';
import { current, switchTo } from './current.ts';
import { attempt } from './messages.ts';

/** A 16x16 position, written with its tiles' values and escaped, takes about half of this. */
const LONGEST_QUERY = 8000;

function start(query: string): void {
  if (query.length > LONGEST_QUERY) throw new Error(`it is over ${grouped(LONGEST_QUERY)} characters long`);
  const parameters = new URLSearchParams(query);
  const [size, seed, from] = ['size', 'seed', 'from'].map((name) => parameters.get(name) ?? undefined);
  if ((size ?? seed ?? from) === undefined) return;
  const session = Session.start(size, seed, from);
  const { board, isOver } = current.peek().view.peek();
  const goesOn = (seed ?? from) === undefined && session.view().board.size === board.size && !isOver;
  if (!goesOn) switchTo(session);
}

/** Starts the game that the address names. The address then forgets it, so that a reload resumes the game. */
export function followLink(): void {
  const { search, pathname, hash } = location;
  if (!search) return;
  history.replaceState(history.state, '', pathname + hash);
  attempt('The link was not opened', () => start(search));
}

function link(query: string): string {
  return `${location.origin}${location.pathname}?${query}`;
}

export function positionLink(board: Board): string {
  return link(`from=${board.position}`);
}

/** The same game from its start, with the same tiles. */
export function seedLink(session: Session): string | undefined {
  const origin = session.origin();
  if (!origin) return undefined;
  return link(
    `${origin.from ? `from=${origin.from}` : `size=${session.view().board.size}`}&seed=${origin.seed}`,
  );
}
