// The games in IndexedDB. Each has a short entry beside its bytes, so that listing them reads little.

import { openDB } from 'idb';
import type { DBSchema, IDBPDatabase } from 'idb';
import type { GameView } from '../core.ts';

type Facts = 'board' | 'score' | 'moves' | 'length' | 'kind' | 'bot' | 'isBotsAlone' | 'isOver';

export interface Entry extends Pick<GameView, Facts | 'isUnderWay' | 'isDisposable'> {
  id: string;
  playedAt: number;
  /** Left out for the classic chance of a 4. */
  foursLabel?: string;
}

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  games: { key: string; value: Uint8Array };
}

/** Safari sometimes never answers. The games of such a visit go to local storage, and move here at the next. */
const PATIENCE_MS = 8000;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** A connection that the browser has closed is made again. */
function connected(): Promise<IDBPDatabase<Schema>> {
  return (connection ??= new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE_MS, new Error('the browser’s storage does not answer'));
    openDB<Schema>('slide2048', 1, {
      upgrade(database) {
        database.createObjectStore('entries', { keyPath: 'id' });
        database.createObjectStore('games');
      },
      terminated: () => (connection = undefined),
    }).then(resolve, reject);
  }));
}

export async function allEntries(): Promise<Entry[]> {
  return (await connected()).getAll('entries');
}

export async function bytesOf(id: string): Promise<Uint8Array | undefined> {
  return (await connected()).get('games', id);
}

export async function put(entry: Entry, bytes: Uint8Array): Promise<void> {
  const change = (await connected()).transaction(['entries', 'games'], 'readwrite');
  const [entries, games] = [change.objectStore('entries'), change.objectStore('games')];
  await Promise.all([change.done, entries.put(entry), games.put(bytes, entry.id)]);
}

export async function erase(id: string): Promise<void> {
  const change = (await connected()).transaction(['entries', 'games'], 'readwrite');
  const [entries, games] = [change.objectStore('entries'), change.objectStore('games')];
  await Promise.all([change.done, entries.delete(id), games.delete(id)]);
}
