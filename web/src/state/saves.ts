// The stored games. Each has a key of its own, so two tabs never overwrite each other's.

import { Session } from '../core.ts';
import { cause } from '../words.ts';
import { warn } from './messages.ts';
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

export function save(key: string, session: Session): void {
  write(key, `${Date.now()} ${encode(session.save(TURNS_SAVED))}`);
}

function decode(stored: string): Uint8Array {
  try {
    return Uint8Array.from(atob(stored.slice(stored.indexOf(' '))), (letter) => letter.charCodeAt(0));
  } catch {
    throw new Error('a saved game is damaged');
  }
}

/** A save that is damaged, or of a later version, is set aside unchanged. */
export function load(key: string): Session | undefined {
  const stored = read(key);
  if (stored === undefined) return undefined;
  try {
    return Session.load(decode(stored));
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
