// The thread on which the bot thinks. The client sends it one request at a time.

import { expose } from 'comlink';
import init, { Engine, missingFiles, supplyFile } from '../wasm/engine.js';
import type { Advice, Review, Run } from '../wasm/engine.js';
import { fileNamed, forget, read } from './files.ts';
import type { BuiltInFile } from './files.ts';

/** Long work, and how much of it is done, from 0 to 1. */
export type Activity =
  | { kind: 'downloading'; done: number; bytes: number }
  | { kind: 'unpacking' | 'solving' | 'reviewing'; done?: number };

export interface Batch {
  /** The moves, by their numbers. There is none once the game is over. */
  directions: Uint8Array;
  /** For the board before the first of them. */
  advice?: Advice;
}

const REPORT_MS = 80;
/** At full speed the board is drawn this often. Drawing more would take time from the bot. */
const BATCH_MS = 125;

let engine: Engine | undefined;
let run: Run | undefined;
let work: 'solving' | 'reviewing' = 'solving';
let reported = -Infinity;

function report(activity: Activity): void {
  if (activity.done !== undefined && performance.now() - reported < REPORT_MS) return;
  reported = performance.now();
  postMessage({ activity });
}

Object.assign(globalThis, { reportProgress: (done: number) => report({ kind: work, done }) });

function prepared(): Engine {
  if (!engine) throw new Error('no bot is prepared');
  return engine;
}

async function supply(files: BuiltInFile[]): Promise<void> {
  const bytes = files.reduce((sum, file) => sum + file.length, 0);
  let received = 0;
  const onBytes = (count: number): void => {
    received += count;
    report({ kind: 'downloading', done: received / bytes, bytes });
  };
  report({ kind: 'downloading', done: 0, bytes });
  for (const file of files) supplyFile(file.name, await read(file, onBytes));
  report({ kind: 'unpacking' });
}

/** The crate names the files that it lacks only by refusing the bot. */
async function build(bot: string, size: string, supplied: BuiltInFile[] = []): Promise<Engine> {
  try {
    return new Engine(bot, size);
  } catch (error) {
    const missing = missingFiles().map(fileNamed);
    if (missing.length === 0) {
      await forget(supplied);
      throw error;
    }
    await supply(missing);
    return build(bot, size, [...supplied, ...missing]);
  }
}

const requests = {
  async prepare(bot: string, size: string): Promise<void> {
    await init().catch(() => Promise.reject(new Error('its code could not be downloaded')));
    work = 'solving';
    // The old one goes last, so that the two share their weights.
    const next = await build(bot, size);
    engine?.free();
    engine = next;
  },

  advise(ranks: number[], goal?: number): Advice {
    return prepared().advise(ranks, goal);
  },

  start(record: string): void {
    run?.free();
    run = prepared().start(record);
  },

  /** Up to `most` more moves of the game that was started. */
  play(most: number, withOdds: boolean): Batch {
    if (!run) throw new Error('no game is started');
    const advice = withOdds ? prepared().odds(run) : undefined;
    return { directions: prepared().play(run, most, BATCH_MS), advice };
  },

  review(record: string): Review {
    work = 'reviewing';
    return prepared().review(record);
  },

  rate(ranks: number[], seed: number, tries: number, milliseconds: number): string {
    return prepared().rate(ranks, seed, tries, milliseconds);
  },
};

export type Requests = typeof requests;
expose(requests);
