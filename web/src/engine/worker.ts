// The thread on which the bot thinks, about boards of one size. The client sends it one request at a time.

import { expose } from 'comlink';
import init, { Engine, supplyFile } from '../wasm/engine.js';
import type { Advice, Review } from '../wasm/engine.js';

/** Long work, and how much of it is done, from 0 to 1. */
export interface Activity {
  kind: 'starting' | 'solving' | 'reviewing';
  done?: number;
}

export interface Batch {
  /** The moves, by their numbers. */
  directions: Uint8Array;
  /** The game after them, unless it is over. */
  record?: string;
}

const REPORT_MS = 80;
/** At full speed the board is drawn this often. Drawing more would take time from the bot. */
const BATCH_MS = 125;

let engine: Engine | undefined;
let work: Activity['kind'] = 'solving';
let reported = -Infinity;

function reportProgress(done: number): void {
  if (performance.now() - reported < REPORT_MS) return;
  reported = performance.now();
  postMessage({ activity: { kind: work, done } });
}

Object.assign(globalThis, { reportProgress });

function prepared(): Engine {
  if (!engine) throw new Error('no bot is prepared');
  return engine;
}

const requests = {
  async start(): Promise<void> {
    await init();
  },

  prepare(bot: string, size: string, files: [string, ArrayBuffer][]): void {
    for (const [name, bytes] of files) supplyFile(name, new Uint8Array(bytes));
    work = 'solving';
    // The old one goes last, so that the two share their weights.
    const next = new Engine(bot, size);
    engine?.free();
    engine = next;
  },

  advise(ranks: number[], goal?: number): Advice {
    return prepared().advise(ranks, goal);
  },

  /** Up to `most` more moves of a game. */
  play(record: string, most: number): Batch {
    const batch = prepared().play(record, most, BATCH_MS);
    const copy = { directions: batch.directions, record: batch.record };
    batch.free();
    return copy;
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
