// The page's side of the worker: one job at a time, and a new worker when one fails or is given up.

import { signal } from '@preact/signals';
import { wrap } from 'comlink';
import type { Remote } from 'comlink';
import type { Activity, Requests } from './worker.ts';

/** How long a job that nobody waits for may hold up the next, before the worker is ended. */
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

function startNext(): void {
  activity.value = undefined;
  running = waiting.shift();
  while (running?.job.abort.aborted) {
    running.reject(running.job.abort.reason);
    running = waiting.shift();
  }
  if (running) perform(running).catch(fail);
}

/** Without shared memory, which needs special headers, only ending the worker interrupts it. */
function interrupt(entry: Entry, next: Job<unknown>): void {
  if (running !== entry || next.abort.aborted) return;
  const isLoading = activity.peek()?.kind === 'downloading' || activity.peek()?.kind === 'unpacking';
  const isOfNoUse = entry.job.abort.aborted && (entry.job.isLong || botOf(entry.job) !== botOf(next));
  if (isOfNoUse && !isLoading) fail(entry.job.abort.reason);
  else setTimeout(interrupt, PATIENCE_MS, entry, next);
}

export function ask<T>(job: Job<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    waiting.push({ job, resolve, reject });
    if (running) setTimeout(interrupt, PATIENCE_MS, running, job);
    else startNext();
  });
}
