// The page's side of the worker: one job at a time, and a new worker when one fails or is given up.

import { signal, untracked } from '@preact/signals';
import { transfer, wrap } from 'comlink';
import type { Remote } from 'comlink';
import { lookForRelease } from '../state/release.ts';
import { bot as preset } from '../state/settings.ts';
import { playerOf, STAND_IN } from './bots.ts';
import { contentOf, discard, fetchFiles, hasFiles } from './files.ts';
import type { Activity, Requests } from './worker.ts';

/** How long a job that nobody waits for may go on, before the worker is ended. */
const PATIENCE_MS = 700;
/** On a good connection a board's files come within this time, and the stand-in is never seen. */
const FILES_MS = 2500;
/** How long the worker's own code may take to arrive. */
const CODE_MS = 45_000;

export interface Job<T> {
  size: string;
  /** Raised when the answer is no longer wanted. */
  abort: AbortSignal;
  /** Whether the job can take so long that ending the worker is better than waiting. */
  isLong?: boolean;
  run: (engine: Remote<Requests>) => Promise<T>;
}

export interface Reply<T> {
  value: T;
  /** The bot that gave it. */
  by: string;
}

/** A failure, in words for the visitor. */
class Trouble extends Error {}
class DamagedFiles extends Error {}

interface Entry {
  job: Job<unknown>;
  bot: string;
  resolve: (answer: never) => void;
  reject: (error: unknown) => void;
}

interface Thread {
  worker: Worker;
  engine: Remote<Requests>;
  size: string;
  started: Promise<void>;
  bot?: string;
}

/** What the present job is busy with, if that takes a while. */
export const activity = signal<Activity | undefined>();

const waiting: Entry[] = [];
const waitsForFiles = new Map<string, Promise<unknown>>();
let running: Entry | undefined;
let thread: Thread | undefined;
let watchdog: number | undefined;

function spawn(size: string): Thread {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const engine = wrap<Requests>(worker);
  worker.addEventListener('message', ({ data }: MessageEvent<{ activity?: Activity }>) => {
    if (data.activity) activity.value = data.activity;
  });
  const started = new Promise<void>((resolve, reject) => {
    worker.addEventListener('error', reject);
    setTimeout(reject, CODE_MS);
    engine.start().then(resolve, reject);
  }).catch(() => {
    void lookForRelease();
    throw new Trouble('The bot could not be downloaded.');
  });
  return { worker, engine, size, started };
}

function endThread(): void {
  thread?.worker.terminate();
  thread = undefined;
}

/** A failure may leave the crate in any state, so the worker ends with it. */
function fail(entry: Entry, error: unknown): void {
  if (entry !== running) return;
  endThread();
  entry.reject(error);
  startNext();
}

async function prepare(own: Thread, bot: string): Promise<void> {
  activity.value = { kind: 'starting' };
  await own.started;
  const isSupplied = own.bot !== undefined && own.bot !== STAND_IN;
  const files = isSupplied || bot === STAND_IN ? [] : await contentOf(own.size);
  const buffers = files.map(([, bytes]) => bytes);
  await own.engine.prepare(bot, own.size, transfer(files, buffers)).catch((error: unknown) => {
    // The crate's refusals are plain errors. Running out of memory is not.
    throw (error as Error).name === 'Error' && bot !== STAND_IN ? new DamagedFiles() : error;
  });
  own.bot = bot;
  activity.value = undefined;
}

async function perform(entry: Entry): Promise<void> {
  const { job, bot } = entry;
  // WebAssembly never gives memory back, so one board's weights go only with their worker.
  if (thread?.size !== job.size || (bot === STAND_IN && thread.bot !== bot)) endThread();
  const own = (thread ??= spawn(job.size));
  if (own.bot !== bot) await prepare(own, bot);
  entry.resolve({ value: await job.run(own.engine), by: bot } as never);
  startNext();
}

/** Without shared memory, which needs special headers, only ending the worker interrupts it. */
function endIfUnwanted(entry: Entry): void {
  const { job, bot } = entry;
  const isOther = (next: Entry): boolean => next.bot !== bot || next.job.size !== job.size;
  const holdsUpAnother = waiting.some((next) => !next.job.abort.aborted && isOther(next));
  const isLong = job.isLong === true && thread?.bot === bot;
  if (job.abort.aborted && (isLong || holdsUpAnother)) fail(entry, job.abort.reason);
}

function startNext(): void {
  clearInterval(watchdog);
  activity.value = undefined;
  running = waiting.shift();
  while (running?.job.abort.aborted) {
    running.reject(running.job.abort.reason);
    running = waiting.shift();
  }
  const entry = running;
  if (!entry) return;
  watchdog = window.setInterval(endIfUnwanted, PATIENCE_MS, entry);
  perform(entry).catch((error: unknown) => fail(entry, error));
}

/** Only the first job on a board waits for its files, and outside the queue. */
async function waitForFiles(size: string): Promise<void> {
  const fetched = fetchFiles(size);
  const wait =
    waitsForFiles.get(size) ?? Promise.race([fetched, new Promise((end) => setTimeout(end, FILES_MS))]);
  waitsForFiles.set(size, wait);
  await wait;
}

/** Has the chosen preset do a job, or the stand-in while the preset's files are not here. */
export async function ask<T>(job: Job<T>): Promise<Reply<T>> {
  const isHere = (): boolean => untracked(() => hasFiles(job.size));
  const reply = (bot: string): Promise<Reply<T>> =>
    new Promise((resolve, reject) => {
      waiting.push({ job, bot, resolve, reject });
      if (!running) startNext();
    });
  if (!isHere()) await waitForFiles(job.size);
  try {
    return await reply(isHere() ? playerOf(preset.peek(), job.size) : STAND_IN).catch(
      async (error: unknown) => {
        if (!(error instanceof DamagedFiles)) throw error;
        await discard(job.size);
        return reply(STAND_IN);
      },
    );
  } catch (error) {
    if (error instanceof Trouble || job.abort.aborted) throw error;
    // The cause is in the engine's words, which are for whoever reports it.
    console.error(error);
    throw new Trouble('The bot stopped before it had an answer.');
  }
}
