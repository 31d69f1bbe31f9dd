// The stored games. Each has a key of its own, so two tabs never overwrite each other's.

import { Session } from '../core.ts';
import { cause } from '../words.ts';
import { tell, warn } from './messages.ts';
import { keys, read, remove, write } from './storage.ts';

const GAME = 'game:';
export const MOST_GAMES = 12;
/** Local storage holds about five megabytes, and is written after every move. */
const TURNS_SAVED = 50_000;
/** A call with many more would overflow the stack, and one for each byte would delay the move. */
const ARGUMENTS_AT_ONCE = 8192;

export function newKey(): string {
  return GAME + crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/** When a game was last played. Its value is that time, a space, and its save file in base 64. */
export function playedAt(key: string): number {
  return parseInt(read(key) ?? '') || 0;
}

/** The last played comes first. */
export function savedKeys(): string[] {
  return keys(GAME).sort((one, other) => playedAt(other) - playedAt(one));
}

function encode(bytes: Uint8Array): string {
  let letters = '';
  for (let at = 0; at < bytes.length; at += ARGUMENTS_AT_ONCE) {
    letters += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + ARGUMENTS_AT_ONCE)) as string;
  }
  return btoa(letters);
}

export function save(key: string, session: Session, time = Date.now()): void {
  write(key, `${time} ${encode(session.save(TURNS_SAVED))}`);
}

function decode(stored: string): Uint8Array {
  try {
    const letters = stored.slice(stored.indexOf(' ') + 1).replace(/=+$/, '');
    // A cut can leave one letter of a group of four, which is less than a byte.
    const bytes = atob(letters.length % 4 === 1 ? letters.slice(0, -1) : letters);
    return Uint8Array.from(bytes, (letter) => letter.charCodeAt(0));
  } catch {
    throw new Error('a saved game is damaged');
  }
}

/** A save that is cut short is mended. One that is otherwise damaged, or of a later version, is set aside unchanged. */
export function load(key: string): Session | undefined {
  const stored = read(key);
  if (stored === undefined) return undefined;
  try {
    const session = Session.load(decode(stored));
    if (session.isCutShort()) {
      save(key, session, playedAt(key));
      tell('A saved game was cut short, and goes on from its last whole move.');
    }
    return session;
  } catch (error) {
    remove(key);
    write(`set-aside:${key}`, stored);
    warn(`One game had to be set aside: ${cause(error)}`);
    return undefined;
  }
}

export function dropOldest(): void {
  savedKeys().slice(MOST_GAMES).forEach(remove);
}
