// This tab's game. It is saved as it changes, and follows any other tab that has the same one.

import { batch, effect, signal, untracked } from '@preact/signals';
import { Session } from '../core.ts';
import { Game } from './game.ts';
import { dropOldest, load, newKey, save, savedKeys } from './saves.ts';
import { noteScore } from './scores.ts';
import { onWrite, read, remove, writeInTab } from './storage.ts';

const TAB_GAME = 'tab-game';
/** A bot moves far more often than storage should be written. */
const BOT_SAVE_MS = 1000;

function resumed(): [string, Session] {
  for (const key of [read(TAB_GAME) ?? [], savedKeys()].flat()) {
    const session = load(key);
    if (session) return [key, session];
  }
  return [newKey(), Session.start()];
}

const [firstKey, firstSession] = resumed();

export const currentKey = signal(firstKey);
export const current = signal(new Game(firstSession));
export const isBotPlaying = signal(false);
export const wantsHints = signal(false);

/** The view of the game that storage has. */
let saved = read(firstKey) === undefined ? undefined : current.peek().view.peek();
let savedAt = 0;
/** Whether this tab began the game. Another tab's is not its to drop. */
let isOwn = saved === undefined;

function flush(): void {
  const { session, view } = current.peek();
  if (saved === view.peek()) return;
  [saved, savedAt] = [view.peek(), performance.now()];
  save(currentKey.peek(), session);
  noteScore(saved);
}

effect(() => {
  writeInTab(TAB_GAME, currentKey.value);
  const isDue = !isBotPlaying.value || performance.now() - savedAt >= BOT_SAVE_MS;
  if (current.value.view.value !== saved && isDue) untracked(flush);
});
document.addEventListener('visibilitychange', flush);
addEventListener('pagehide', flush);

function catchUp(): void {
  const session = load(currentKey.peek());
  if (!session) return;
  const game = new Game(session);
  saved = game.view.peek();
  batch(() => {
    isBotPlaying.value = false;
    current.value = game;
  });
}

onWrite((key) => {
  if (key === currentKey.peek()) catchUp();
});
// A page that the Back button revives has heard of no writes.
addEventListener('pageshow', ({ persisted }) => {
  if (persisted) catchUp();
});

/** Makes this the tab's game. The one before stays among the stored games, if it has a move. */
export function switchTo(session: Session, key = newKey()): void {
  flush();
  if (isOwn && current.peek().view.peek().length === 0) remove(currentKey.peek());
  isOwn = read(key) === undefined;
  batch(() => {
    isBotPlaying.value = false;
    wantsHints.value = false;
    currentKey.value = key;
    current.value = new Game(session);
  });
  flush();
  dropOldest();
}

export function newGame(size = current.peek().view.peek().board.size): void {
  switchTo(Session.start(size));
}
