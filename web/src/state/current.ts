// This tab's game. It is saved as it changes, and follows any other tab that has the same one.

import { batch, effect, signal, untracked } from '@preact/signals';
import { Session } from '../core.ts';
import { Game } from './game.ts';
import { dropOldDisposables, entries, entryOf, load, newId, rescueUnwritten, save } from './games.ts';
import { BEST, shareScores } from './scores.ts';
import { onWrite, read, writeInTab } from './storage.ts';

const TAB_GAME = 'tab:game';
/** A bot's game is saved this seldom at most, and so that saving takes no more than this share of the time. */
const [BOT_SAVE_MS, BOT_SAVE_SHARE] = [1000, 0.02];

const resumed = entryOf(read(TAB_GAME) ?? '') ?? entries.peek()[0];
const loaded = resumed && (await load(resumed.id));

export const currentId = signal(loaded ? resumed.id : newId());
export const current = signal(opened(loaded ?? Session.start()));
export const isBotPlaying = signal(false);
export const wantsHints = signal(false);

/** The view of the game that storage has, and the time that it is stored under. */
let [saved, savedAt] = loaded ? [current.peek().view.peek(), resumed.playedAt] : [undefined, 0];
let nextBotSave = 0;

function opened(session: Session): Game {
  shareScores(session);
  return new Game(session);
}

function flush(): void {
  const [{ session, view }, began] = [current.peek(), performance.now()];
  if (saved === view.peek()) return;
  saved = view.peek();
  // Saving changes the list of games, which must not look like the work of another tab.
  batch(() => (savedAt = save(currentId.peek(), session)));
  shareScores(session);
  nextBotSave = began + Math.max(BOT_SAVE_MS, (performance.now() - began) / BOT_SAVE_SHARE);
}

effect(() => {
  writeInTab(TAB_GAME, currentId.value);
  const isDue = !isBotPlaying.value || performance.now() >= nextBotSave;
  if (current.value.view.value !== saved && isDue) untracked(flush);
});

function leave(): void {
  flush();
  rescueUnwritten();
}
document.addEventListener('visibilitychange', leave);
addEventListener('pagehide', leave);

async function catchUp(playedAt: number): Promise<void> {
  const [id, before] = [currentId.peek(), savedAt];
  const session = await load(id);
  if (!session || id !== currentId.peek() || (savedAt !== before && savedAt >= playedAt)) return;
  const game = opened(session);
  [saved, savedAt] = [game.view.peek(), playedAt];
  current.value = game;
}

entries.subscribe(() => {
  const { playedAt = 0 } = entryOf(currentId.peek()) ?? {};
  if (playedAt > savedAt) void catchUp(playedAt);
});

onWrite((key) => {
  if (!key.startsWith(BEST)) return;
  const game = current.peek();
  const isSaved = saved === game.view.peek();
  shareScores(game.session);
  // Saving it again could undo the other tab's move.
  batch(() => {
    game.show(game.motion.peek());
    if (isSaved) saved = game.view.peek();
  });
});

/** Makes this the tab's game. The one before stays among the stored games. */
export function switchTo(session: Session, id = newId()): void {
  flush();
  batch(() => {
    wantsHints.value = false;
    currentId.value = id;
    current.value = opened(session);
    flush();
  });
  dropOldDisposables();
}

export async function resumeGame(id: string): Promise<boolean> {
  if (id === currentId.peek()) return true;
  const session = await load(id);
  if (session) switchTo(session, id);
  return session !== undefined;
}

export function newGame(): void {
  const { board, fours } = current.peek().view.peek();
  switchTo(Session.start(board.size, undefined, undefined, String(fours)));
}

/** Goes on with the last game of a board and a chance of a 4, if that is under way, or else starts one. */
export async function chooseBoard(size: string, fours?: number): Promise<void> {
  flush();
  const fresh = Session.start(size, undefined, undefined, fours?.toString());
  const label = fresh.view().foursLabel ?? undefined;
  const last = entries.peek().find(({ board, foursLabel }) => board.size === size && foursLabel === label);
  if (!last?.isUnderWay || !(await resumeGame(last.id))) switchTo(fresh);
}

/** Goes back to where the game was handed to the bot. What the bot made of it becomes a game of its own. */
export function takeBack(): void {
  flush();
  const { session } = current.peek();
  const handed = session.takeBack();
  if (!handed) return;
  save(newId(), session);
  switchTo(handed, currentId.peek());
}
