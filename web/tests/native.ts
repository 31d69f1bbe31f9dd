// The terminal program, from which the tests take their expected values.

import { execFileSync } from 'node:child_process';
import { test } from '@playwright/test';

export interface Ending {
  position: string;
  score: number;
  moves: number;
}

export interface Analysis {
  best: string;
  target: number;
  moves: Record<string, { after: string; reason: string; figure: number; odds: number } | null>;
}

export function run(options: string[], input = ''): string {
  const env = { ...process.env, SLIDE2048_HOME: test.info().outputPath('home') };
  return execFileSync(process.env.SLIDE2048 ?? '', options, {
    env,
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 1 << 26,
  });
}

function json(...options: string[]): unknown {
  return JSON.parse(run([...options, '--json']));
}

export function replay(file: string, ...options: string[]): Ending & { bot: string | null } {
  return json('replay', file, ...options) as Ending & { bot: string | null };
}

export function analyze(position: string): Analysis {
  return json('analyze', position, '--threads', '1') as Analysis;
}

/** A bot's game, as a replay file. */
export function autoplay(...options: string[]): string {
  const file = test.info().outputPath('bot.replay');
  run(['autoplay', '--threads', '1', '--record', file, ...options]);
  return file;
}

/** How a game stands after these keys, from W A S D. */
export function played(keys: string, ...options: string[]): Ending {
  const file = test.info().outputPath('played.replay');
  run(['--record', file, ...options], keys);
  return replay(file);
}

/** A line for each move of a replay, with its board and its new tile. */
export function moves(file: string, ...options: string[]): string[] {
  return run(['replay', file, '--moves', ...options]).split('\n');
}
