// All the stored games. They live in the database, which writes only after a while. So a game is kept as text in
// local storage when the tab closes before that, or the database fails. The first release kept all its games there.
// Whichever tab finds such a text moves it to the database.

import { signal } from '@preact/signals';
import { Session } from '../core.ts';
import { cause } from '../words.ts';
import { allEntries, bytesOf, erase, put } from './database.ts';
import type { Entry } from './database.ts';
import { tell, warn } from './messages.ts';
import { fromText, timeOf, toText } from './packed.ts';
import type { Packed } from './packed.ts';
import { keys, onWrite, read, remove, setAside, tryToWrite, write } from './storage.ts';

export const GAME = 'game:';
/** Of the games that the session calls disposable, this many empty ones stay, and as many of the bot's. */
export const MOST_DISPOSABLE = 10;

const found = await allEntries().catch(() => undefined);
/** The last played comes first. */
export const entries = signal<readonly Entry[]>([]);
/** The games that the database does not have yet. */
const unwritten = new Map<string, Packed>();
/** A browser that blocks storage may refuse this too. */
const otherTabs = found && new BroadcastChannel('slide2048');
let hasAskedToPersist = false;

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

export function entryOf(id: string): Entry | undefined {
  return entries.peek().find((entry) => entry.id === id);
}

function unlist(id: string): void {
  entries.value = entries.peek().filter((entry) => entry.id !== id);
}

/** Takes the entries that are newer than those known. */
function list(news: Entry[]): void {
  const all = new Map(entries.peek().map((entry) => [entry.id, entry]));
  for (const entry of news)
    if (entry.playedAt >= (all.get(entry.id)?.playedAt ?? 0)) all.set(entry.id, entry);
  entries.value = [...all.values()].sort((one, other) => other.playedAt - one.playedAt);
}

/** One write of a game is under way at a time, and the next has all the moves made meanwhile. */
async function writeOut(id: string): Promise<void> {
  for (let game = unwritten.get(id), entry = entryOf(id); game && entry;) {
    try {
      await put(entry, game.bytes);
      if (timeOf(read(GAME + id)) <= game.playedAt) remove(GAME + id);
      otherTabs?.postMessage(entry);
    } catch {
      if (unwritten.get(id) === game) write(GAME + id, toText(game));
    }
    if (unwritten.get(id) === game) unwritten.delete(id);
    [game, entry] = [unwritten.get(id), entryOf(id)];
  }
}

/** Gives the time that it is stored under. */
export function save(id: string, session: Session, time?: number): number {
  const playedAt = time ?? Math.max(Date.now(), (entries.peek()[0]?.playedAt ?? 0) + 1);
  const { board, score, moves, length, kind, bot, isBotsAlone, isOver, isUnderWay, isDisposable } =
    session.view();
  const facts = { board, score, moves, length, kind, bot, isBotsAlone, isOver, isUnderWay, isDisposable };
  const [game, isBeingWritten] = [{ playedAt, bytes: session.pack() }, unwritten.has(id)];
  list([{ id, playedAt, ...facts, foursLabel: session.view().foursLabel ?? undefined }]);
  if (found) unwritten.set(id, game);
  // Even a game that is unchanged, since that shows after a reload whether storage is still refused.
  else if (playedAt >= timeOf(read(GAME + id))) write(GAME + id, toText(game));
  if (!isBeingWritten) void writeOut(id);
  if (!isDisposable && !hasAskedToPersist) void askBrowser('persist');
  return playedAt;
}

/** For when the tab may be about to close. */
export function rescueUnwritten(): void {
  for (const [id, game] of unwritten) tryToWrite(GAME + id, toText(game));
}

/** Whether the browser has promised not to clear the storage by itself. */
export const isPersistent = signal(false);

/** `persist` may ask the visitor, so it waits until there is a game to lose. `persisted` only looks. */
async function askBrowser(question: 'persist' | 'persisted'): Promise<void> {
  hasAskedToPersist ||= question === 'persist';
  try {
    if (await navigator.storage[question]()) isPersistent.value = true;
  } catch {
    // A page that is not served over HTTPS cannot even ask.
  }
}

export async function packed(id: string): Promise<Packed | undefined> {
  const [text, playedAt = 0] = [read(GAME + id), entryOf(id)?.playedAt];
  if (unwritten.has(id)) return unwritten.get(id);
  if (text !== undefined && timeOf(text) >= playedAt) return fromText(text);
  const bytes = entryOf(id) && (await bytesOf(id));
  return bytes && { playedAt, bytes };
}

function unpack(bytes: Uint8Array): Session {
  const session = Session.unpack(bytes);
  if (session.isCutShort()) tell('A saved game was cut short, and goes on from its last whole move.');
  return session;
}

/** One that cannot be read stays as it is, since a later release may have written it. */
export async function load(id: string): Promise<Session | undefined> {
  try {
    const game = await packed(id);
    return game && unpack(game.bytes);
  } catch (error) {
    warn(`A game could not be opened, and is kept as it is: ${cause(error)}`);
    return undefined;
  }
}

export function drop(id: string): void {
  unlist(id);
  unwritten.delete(id);
  remove(GAME + id);
  otherTabs?.postMessage(id);
  // If that fails, the game is only back at the next visit.
  erase(id).catch(() => undefined);
}

export function dropOldDisposables(): void {
  const disposable = entries.peek().filter((entry) => entry.isDisposable);
  for (const isEmpty of [true, false]) {
    const old = disposable.filter(({ length }) => (length === 0) === isEmpty).slice(MOST_DISPOSABLE);
    for (const { id } of old) drop(id);
  }
}

function adopt(key: string): void {
  const [id, text] = [key.slice(GAME.length), read(key)];
  if (text === undefined) return;
  if (timeOf(text) < (entryOf(id)?.playedAt ?? 0)) return remove(key);
  try {
    save(id, unpack(fromText(text).bytes), timeOf(text));
  } catch (error) {
    setAside(key);
    warn(`One game had to be set aside: ${cause(error)}`);
  }
}

void askBrowser('persisted');
list(found ?? []);
keys(GAME).forEach(adopt);
onWrite((key) => {
  if (key.startsWith(GAME)) adopt(key);
});
otherTabs?.addEventListener('message', ({ data }: MessageEvent<Entry | string>) =>
  typeof data === 'string' ? unlist(data) : list([data]),
);
// A page that the Back button revives has heard nothing meanwhile.
addEventListener('pageshow', ({ persisted }) => {
  if (!persisted) return;
  keys(GAME).forEach(adopt);
  allEntries().then(list, () => undefined);
});
