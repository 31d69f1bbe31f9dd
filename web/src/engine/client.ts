// The page's side of the worker: one job at a time, and a new worker when one fails or is given up.

import { signal } from '@preact/signals';
import { wrap } from 'comlink';
import type { Remote } from 'comlink';
import type { Activity, Requests } from './worker.ts';

/** How long a job that nobody waits for may go on, before the worker is ended. */
const PATIENCE_MS = 700;

export interface Job<T> {
  bot: string;
  size: string;
  /** Raised when the answer is no longer wanted. */
  abort: AbortSignal;
  /** Whether the job can take so long that ending the worker is better than waiting. */
  isLong?: boolean;
  run: (engine: Remote<Requests>) => Promise<T>;
}

interface Entry {
  job: Job<unknown>;
  resolve: (answer: never) => void;
  reject: (error: unknown) => void;
}

interface Thread {
  worker: Worker;
  engine: Remote<Requests>;
  prepared?: string;
}

/** What the present job is busy with, if that takes a while. */
export const activity = signal<Activity | undefined>();

const waiting: Entry[] = [];
let running: Entry | undefined;
let thread: Thread | undefined;
let watchdog: number | undefined;

function botOf({ bot, size }: Job<unknown>): string {
  return `${bot} ${size}`;
}

function spawn(): Thread {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('message', ({ data }: MessageEvent<{ activity?: Activity }>) => {
    if (data.activity) activity.value = data.activity;
  });
  worker.addEventListener('error', () => fail(new Error('its code could not be loaded')));
  return { worker, engine: wrap<Requests>(worker) };
}

/** A failure may leave the crate in any state, so the worker ends with it. */
function fail(error: unknown): void {
  thread?.worker.terminate();
  thread = undefined;
  running?.reject(error);
  startNext();
}

async function perform(entry: Entry): Promise<void> {
  const { job } = entry;
  const own = (thread ??= spawn());
  if (own.prepared !== botOf(job)) {
    await own.engine.prepare(job.bot, job.size);
    own.prepared = botOf(job);
    activity.value = undefined;
  }
  entry.resolve((await job.run(own.engine)) as never);
  startNext();
}

/** Without shared memory, which needs special headers, only ending the worker interrupts it. */
function endIfUnwanted({ job }: Entry): void {
  const isLoading = activity.peek()?.kind === 'downloading' || activity.peek()?.kind === 'unpacking';
  const holdsUpAnotherBot = waiting.some((next) => !next.job.abort.aborted && botOf(next.job) !== botOf(job));
  if (job.abort.aborted && !isLoading && (job.isLong || holdsUpAnotherBot)) fail(job.abort.reason);
}

function startNext(): void {
  clearInterval(watchdog);
  activity.value = undefined;
  running = waiting.shift();
  while (running?.job.abort.aborted) {
    running.reject(running.job.abort.reason);
    running = waiting.shift();
  }
  if (!running) return;
  watchdog = window.setInterval(endIfUnwanted, PATIENCE_MS, running);
  perform(running).catch(fail);
}

export function ask<T>(job: Job<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    waiting.push({ job, resolve, reject });
    if (!running) startNext();
  });
}
