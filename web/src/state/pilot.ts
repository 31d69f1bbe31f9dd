// The bot at the keys of this tab's game. The crate's driver has the rules; this gives it a timer and the worker.

import { batch, signal } from '@preact/signals';
import { Driver } from '../core.ts';
import type { Order } from '../core.ts';
import { ask } from '../engine/client.ts';
import { grouped } from '../words.ts';
import { current, isBotPlaying } from './current.ts';
import { narrate, tell } from './messages.ts';
import { screen } from './route.ts';
import { bot, speed } from './settings.ts';

/** Drawing more often would take time from the bot. */
const FRAME_MS = 30;

/** In moves a second. */
export const pace = signal<number | undefined>();
export const failure = signal<unknown>();

const driver = new Driver();
let errand = new AbortController();
let timer: number | undefined;
/** When the board was last drawn, and whether it has changed since. */
let [drawnAt, isBehind] = [0, false];

async function carryOut({ record, most }: Order, abort: AbortSignal): Promise<void> {
  const { session, view } = current.peek();
  const play = (from: string) =>
    ask({ size: view.peek().board.size, abort, run: (engine) => engine.play(from, most) });
  for (let coming: ReturnType<typeof play> | undefined = play(record); coming;) {
    const { value, by }: Awaited<ReturnType<typeof play>> = await coming;
    if (abort.aborted) return;
    most -= value.directions.length;
    // The bot thinks about the next moves while these are drawn.
    coming = value.record && most > 0 && driver.isRacing() ? play(value.record) : undefined;
    driver.accept(session, value.directions, by, !coming);
    work();
  }
}

function work(): void {
  const game = current.peek();
  const { hasMoved, motion, isPlaying, isAtLimit, rate, order, wait } = driver.work(game.session);
  if (order || !driver.isWaiting()) errand.abort();
  if (order) {
    const { signal: abort } = (errand = new AbortController());
    carryOut(order, abort).catch((error: unknown) => {
      if (abort.aborted) return;
      failure.value = error;
      stop();
    });
  }
  clearTimeout(timer);
  if (wait !== null) timer = window.setTimeout(work, Math.ceil(wait));
  isBehind ||= hasMoved;
  batch(() => {
    isBotPlaying.value = isPlaying;
    if (!isBehind || (isPlaying && !motion && performance.now() - drawnAt < FRAME_MS)) return;
    [drawnAt, isBehind] = [performance.now(), false];
    pace.value = rate ?? undefined;
    game.show(motion ?? undefined);
  });
  if (motion && (!isPlaying || speed.peek() === 1)) narrate(motion.narration);
  if (isAtLimit) tell(`The bot stops at ${grouped(game.view.peek().place)} moves, to keep the whole game.`);
}

function command(action: () => void): () => void {
  return () => {
    action();
    work();
  };
}

function afresh(action: () => void): () => void {
  return command(() => {
    failure.value = undefined;
    action();
  });
}

export const pause = command(() => driver.pause());
export const resume = afresh(() => driver.resume());
export const playOneMove = afresh(() => driver.step());
const stop = command(() => driver.stop());
const beginGame = afresh(() => {
  pace.value = undefined;
  driver.beginGame();
});

current.subscribe(() => {
  isBehind = false;
  driver.stop();
  beginGame();
});
bot.subscribe(beginGame);
speed.subscribe((moves) => {
  driver.setSpeed(moves);
  work();
});
screen.subscribe((name) => {
  if (name !== 'watch') stop();
});
