// Addresses that carry a board, a seed or a position.

import { Session } from '../core.ts';
import type { Board } from '../core.ts';
import { cause, grouped } from '../words.ts';
import { chooseBoard, switchTo } from './current.ts';
import { warn } from './messages.ts';

/** A 16x16 position, written with its tiles' values and escaped, takes about half of this. */
const LONGEST_QUERY = 8000;

async function start(query: string): Promise<void> {
  if (query.length > LONGEST_QUERY) throw new Error(`it is over ${grouped(LONGEST_QUERY)} characters long`);
  const parameters = new URLSearchParams(query);
  const [size, seed, from] = ['size', 'seed', 'from'].map((name) => parameters.get(name) ?? undefined);
  if ((size ?? seed ?? from) === undefined) return;
  const session = Session.start(size, seed, from);
  if ((seed ?? from) === undefined) await chooseBoard(session.view().board.size);
  else switchTo(session);
}

/** Starts the game that the address names. The address then forgets it, so that a reload resumes the game. */
export async function followLink(): Promise<void> {
  const { search, pathname, hash } = location;
  if (!search) return;
  history.replaceState(history.state, '', pathname + hash);
  await start(search).catch((error: unknown) => warn(`The link was not opened: ${cause(error)}`));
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
