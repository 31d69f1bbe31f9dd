// The engine's module in Node.js, for the build and for the test of its memory.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Bindings from '../src/wasm/engine.js';
import { ROOT, WEB } from './cargo.ts';

export const BINDINGS = join(WEB, 'src', 'wasm');
/** Every board that the page offers. */
export const SIZES = Array.from(
  { length: 15 * 15 },
  (_, at) => `${2 + Math.floor(at / 15)}x${2 + (at % 15)}`,
);

let module: WebAssembly.Module | undefined;
let copies = 0;

export function pathOf(file: string): string {
  return join(ROOT, 'weights', `${file}.safetensors.zst`);
}

/** An engine with a memory of its own, as a new worker has. */
export async function freshEngine(): Promise<typeof Bindings & { memory: WebAssembly.Memory }> {
  Object.assign(globalThis, { reportProgress: () => undefined });
  module ??= new WebAssembly.Module(readFileSync(join(BINDINGS, 'engine_bg.wasm')));
  const address = `${pathToFileURL(join(BINDINGS, 'engine.js')).href}?copy=${copies++}`;
  const bindings = (await import(address)) as typeof Bindings;
  return { ...bindings, memory: bindings.initSync({ module }).memory };
}

/** The built-in files that each board's presets ask for. The presets of a board differ only in their effort. */
export async function needs(): Promise<Record<string, string[]>> {
  const [{ Engine, missingFiles }, found] = [await freshEngine(), {} as Record<string, string[]>];
  for (const size of SIZES) {
    try {
      new Engine('fast', size).free();
    } catch (error) {
      found[size] = missingFiles();
      if (found[size].length === 0) throw error;
    }
  }
  return found;
}
