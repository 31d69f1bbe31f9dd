// Storing the best scores. Each chance of a 4 has its own. Which of a board's three a game counts for is the session's to say.

import type { Session } from '../core.ts';
import { read, write } from './storage.ts';

export const BEST = 'best:';

/** Gives both the session and the storage the higher of each two. */
export function shareScores(session: Session): void {
  const { board, fours, foursLabel } = session.view();
  const rules = foursLabel ? `${board.size}-fours${fours}` : board.size;
  for (const kind of ['unaided', 'aided', 'bot'] as const) {
    const key = `${BEST}${rules}:${kind}`;
    const stored = Number(read(key)) || 0;
    const best = session.shareBest(kind, stored);
    if (best > stored) write(key, String(best));
  }
}
