// The thread on which the bot thinks, about boards of one size. The client sends it one request at a time.

import { expose } from 'comlink';
import init, { Engine, supplyFile } from '../wasm/engine.js';
import type { Advice, Mark, Review } from '../wasm/engine.js';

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

/** The bot's tries at a practice so far. */
export interface Tries {
  made: number;
  tries: number;
  milliseconds: number;
  isDone: boolean;
}

/** The bot's rate is from this many tries, or from those that fit in this time. One try may take a quarter of it. */
const [MOST_TRIES, TRIES_MS] = [100, 12_000];
const REPORT_MS = 80;
/** At full speed the board is drawn this often. Drawing more would take time from the bot. */
const BATCH_MS = 125;

let engine: Engine | undefined;
/** Names the review that the engine holds. */
let reviewed: number | undefined;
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
    [engine, reviewed] = [next, undefined];
  },

  advise(ranks: number[], goal: number | undefined, goesOn: boolean, fours?: number): Advice {
    return prepared().advise(ranks, goal, goesOn, fours);
  },

  /** Up to `most` more moves of a game. */
  play(record: string, most: number): Batch {
    const batch = prepared().play(record, most, BATCH_MS);
    const copy = { directions: batch.directions, record: batch.record };
    batch.free();
    return copy;
  },

  review(serial: number, record: string): Review {
    [work, reviewed] = ['reviewing', serial];
    return prepared().review(record);
  },

  /** Null if that review is no longer here. */
  mark(serial: number, place: number): Mark | null {
    return (serial === reviewed && prepared().mark(place)) || null;
  },

  /** A few more tries, so that no other job waits long. */
  tryMore(drill: string | undefined, ranks: number[], fours: number, before?: Tries): Tries {
    const [began, tally] = [
      performance.now(),
      { made: 0, tries: 0, milliseconds: 0, isDone: false, ...before },
    ];
    while (!tally.isDone && performance.now() - began < BATCH_MS) {
      const isMade = prepared().tryOnce(drill, ranks, fours, tally.tries, TRIES_MS / 4);
      tally.made += Number(isMade === true);
      tally.tries += Number(isMade !== undefined);
      tally.isDone = isMade === undefined || tally.tries === MOST_TRIES;
    }
    tally.milliseconds += performance.now() - began;
    return { ...tally, isDone: tally.isDone || tally.milliseconds >= TRIES_MS };
  },
};

export type Requests = typeof requests;
expose(requests);
