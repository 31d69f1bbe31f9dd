// A phone ends a tab that takes much memory. With `BOARDS=all`, every board that the page offers is tried.

import { expect, test } from '@playwright/test';
import { freshModule, prepare, SIZES } from '../scripts/engine.ts';
import { PRESETS } from '../src/engine/bots.ts';
import type { Engine } from '../src/wasm/engine.js';
import { NEEDS } from '../src/wasm/needs.ts';

/** The last board of those that share their files, the largest boards that may be solved, and some with wide rows. */
const SAMPLE = [
  ...new Map(Object.entries(NEEDS).map(([size, files]) => [files.join(), size])).values(),
  ...['2x4', '3x3', '8x8', '16x16'],
];
const MOST_CRISES = 4;

/** Gives hints on crowded boards until a move is a mistake, since finding its line takes one more bot. */
function hintInCrises(engine: Engine, size: string): void {
  const cells = size.split('x').reduce((product, side) => product * Number(side), 1);
  for (let crisis = 1; crisis <= MOST_CRISES; crisis++) {
    const rank = (cell: number): number =>
      1 + (((cell + crisis) ** 3 + (cell >> 2)) % Math.min(cells - 1, 11));
    const ranks = Uint8Array.from({ length: cells }, (_, cell) => (cell === crisis % cells ? 0 : rank(cell)));
    if (engine.advise(ranks, undefined, false).moves.some(({ line }) => line)) return;
  }
}

/** The tablebase of 4x4 is unpacked as play comes to each part, so this moves in the middle and the end of each phase. */
function moveInEveryPhase(engine: Engine): void {
  for (let phase = 1; phase < 64; phase++) {
    const walls = [15, 14, 13, 12, 11, 10].filter((rank) => (phase >> (rank - 10)) & 1);
    for (const rest of [[7], [9, 8, 7]]) {
      const ranks = Array.from({ length: 16 }, (_, cell) => [...walls, ...rest, 1][cell] ?? 0);
      const start = { size: [4, 4], ranks, score: 0, moves: 0, goal: 2048, seed: { run: 1, index: 0 } };
      engine.play(JSON.stringify({ ...start, fours: 0.1, turns: [] }), 1, 1000).free();
    }
  }
}

for (const size of process.env.BOARDS === 'all' ? SIZES : new Set(SAMPLE)) {
  test(`the presets of ${size} stay within 200 MiB, one after another`, async () => {
    const module = await freshModule();
    let engine: Engine | undefined;
    for (const preset of PRESETS) {
      // As in the worker, the old one goes last.
      const next = prepare(module, preset, size);
      engine?.free();
      engine = next;
      if (size === '4x4') moveInEveryPhase(engine);
      hintInCrises(engine, size);
    }
    console.log(`${size} takes ${module.memory.buffer.byteLength >> 20} MiB`);
    expect(module.memory.buffer.byteLength).toBeLessThanOrEqual(200 << 20);
  });
}
