// The bot at the keys of this tab's game.

import { effect, signal, untracked } from '@preact/signals';
import type { Advice } from '../core.ts';
import { ask } from '../engine/client.ts';
import type { Batch } from '../engine/worker.ts';
import { current, isBotPlaying } from './current.ts';
import type { Game } from './game.ts';
import { narrate } from './messages.ts';
import { screen } from './route.ts';
import { bot, speed } from './settings.ts';

const FRAMES_A_SECOND = 30;
const MOST_IN_BATCH = 100_000;
/** Above this many moves a second, a slide is over before it can be seen. */
const MOST_ANIMATED = 15;
const ODDS_MS = 200;

/** In moves a second, since the bot last started or changed its speed. */
export const pace = signal<number | undefined>();
/** The latest advice on the bot's game; null if it has no odds on this board. */
export const outlook = signal<Advice | null | undefined>();
export const failure = signal<unknown>();

let isSingleMove = false;

function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

async function drive(game: Game, name: string, movesASecond: number, abort: AbortSignal): Promise<void> {
  const job = { bot: name, size: game.view.peek().board.size, abort };
  const most = isSingleMove ? 1 : Math.min(Math.ceil(movesASecond / FRAMES_A_SECOND), MOST_IN_BATCH);
  let oddsAt = -Infinity;
  const nextBatch = async (): Promise<Batch> => {
    const withOdds = performance.now() - oddsAt >= ODDS_MS;
    if (withOdds) oddsAt = performance.now();
    const batch = await ask({ ...job, run: (engine) => engine.play(most, withOdds) });
    if (withOdds && !abort.aborted) outlook.value = batch.advice ?? null;
    return batch;
  };

  const record = game.session.record(0);
  await ask({ ...job, run: (engine) => engine.start(record) });
  let [batch, moves] = [await nextBatch(), 0];
  const began = performance.now();
  let due = began;
  while (!abort.aborted && batch.directions.length > 0) {
    // The bot thinks about the next moves while these are drawn.
    const next = isSingleMove ? undefined : nextBatch();
    game.follow(batch.directions, name, isSingleMove || movesASecond <= MOST_ANIMATED);
    if (isSingleMove || movesASecond === 1) narrate(game.motion.peek()?.narration ?? '');
    if (!next) return;
    const interval = (1000 * batch.directions.length) / movesASecond;
    // After a delay it does not hurry to catch up.
    due = Math.max(due + interval, performance.now());
    [batch] = await Promise.all([next, interval > 0 && sleep(due - performance.now())]);
    moves += batch.directions.length;
    if (moves > 0 && game === current.peek()) pace.value = (1000 * moves) / (performance.now() - began);
  }
}

export function pause(): void {
  isBotPlaying.value = false;
}

export function resume(): void {
  isSingleMove = false;
  isBotPlaying.value = true;
}

export function playOneMove(): void {
  pause();
  isSingleMove = true;
  isBotPlaying.value = true;
}

effect(() => {
  if (!isBotPlaying.value) return undefined;
  const [game, name, movesASecond, stop] = [current.value, bot.value, speed.value, new AbortController()];
  const end = (error?: unknown): void => {
    if (stop.signal.aborted) return;
    failure.value = error;
    pause();
  };
  failure.value = undefined;
  untracked(() => drive(game, name, movesASecond, stop.signal)).then(end, end);
  return () => stop.abort();
});

for (const source of [current, bot]) {
  source.subscribe(() => (pace.value = outlook.value = failure.value = undefined));
}
screen.subscribe((name) => {
  if (name !== 'watch') pause();
});
