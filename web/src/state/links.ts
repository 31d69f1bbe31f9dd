// Addresses that carry a board, a seed, a position or a chance of a 4.

import { Session } from '../core.ts';
import type { Board, GameView } from '../core.ts';
import { cause, grouped } from '../words.ts';
import { chooseBoard, switchTo } from './current.ts';
import { warn } from './messages.ts';

/** A 16x16 position, written with its tiles' values and escaped, takes about half of this. */
const LONGEST_QUERY = 8000;

async function start(query: string): Promise<void> {
  if (query.length > LONGEST_QUERY) throw new Error(`it is over ${grouped(LONGEST_QUERY)} characters long`);
  const parameters = new URLSearchParams(query);
  const [size, seed, from, fours] = ['size', 'seed', 'from', 'fours'].map(
    (name) => parameters.get(name) ?? undefined,
  );
  if ((size ?? seed ?? from ?? fours) === undefined) return;
  const session = Session.start(size, seed, from, fours);
  if ((seed ?? from) === undefined) await chooseBoard(session.view().board.size, session.view().fours);
  else switchTo(session);
}

/** Starts the game that the address names. The address then forgets it, so that a reload resumes the game. */
export async function followLink(): Promise<void> {
  const { search, pathname, hash } = location;
  if (!search) return;
  history.replaceState(history.state, '', pathname + hash);
  await start(search).catch((error: unknown) => warn(`The link was not opened: ${cause(error)}`));
}

function link(query: string, { fours, foursLabel }: GameView): string {
  return `${location.origin}${location.pathname}?${query}${foursLabel ? `&fours=${fours}` : ''}`;
}

export function positionLink(board: Board, game: GameView): string {
  return link(`from=${board.position}`, game);
}

/** The same game from its start, with the same tiles. */
export function seedLink(session: Session): string | undefined {
  const origin = session.origin();
  if (!origin) return undefined;
  return link(
    `${origin.from ? `from=${origin.from}` : `size=${session.view().board.size}`}&seed=${origin.seed}`,
    session.view(),
  );
}
