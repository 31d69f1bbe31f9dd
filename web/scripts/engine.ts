// The engine's module in Node.js, for the build and for the test of its memory.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { playerOf, PRESETS } from '../src/engine/bots.ts';
import type * as Bindings from '../src/wasm/engine.js';
import { ROOT, WEB } from './cargo.ts';

export const BINDINGS = join(WEB, 'src', 'wasm');
/** Every board that the page offers. */
export const SIZES = Array.from(
  { length: 15 * 15 },
  (_, at) => `${2 + Math.floor(at / 15)}x${2 + (at % 15)}`,
);

let compiled: WebAssembly.Module | undefined;
let copies = 0;

export function pathOf(file: string): string {
  return join(ROOT, 'weights', `${file}.safetensors.zst`);
}

export type Module = typeof Bindings & { memory: WebAssembly.Memory; supplied: string[] };

/** The module with a memory of its own and no files, as a new worker has. */
export async function freshModule(reportProgress = (): void => undefined): Promise<Module> {
  Object.assign(globalThis, { reportProgress });
  compiled ??= new WebAssembly.Module(readFileSync(join(BINDINGS, 'engine_bg.wasm')));
  const address = `${pathToFileURL(join(BINDINGS, 'engine.js')).href}?copy=${copies++}`;
  const bindings = (await import(address)) as typeof Bindings;
  return { ...bindings, memory: bindings.initSync({ module: compiled }).memory, supplied: [] };
}

/** Prepares a preset as the page has it, and gives the module each built-in file that it asks for on the way. */
export function prepare(module: Module, preset: string, size: string): Bindings.Engine {
  for (;;) {
    try {
      return new module.Engine(playerOf(preset, size), size);
    } catch (error) {
      const missing = module.missingFiles();
      if (missing.length === 0) throw error;
      for (const name of missing) module.supplyFile(name, readFileSync(pathOf(name)));
      module.supplied.push(...missing);
    }
  }
}

class Solving extends Error {}

/** A bot that has begun to solve its board has asked for all its files, so the build need not wait for it. */
function interrupt(): never {
  throw new Solving();
}

/** The built-in files that any preset asks for, on each board that has some. */
export async function needs(): Promise<Record<string, string[]>> {
  const found: Record<string, string[]> = {};
  let module = await freshModule(interrupt);
  for (const size of SIZES) {
    let isInterrupted = false;
    try {
      const engines = PRESETS.map((preset) => prepare(module, preset, size));
      for (const engine of engines) engine.free();
    } catch (error) {
      if (!(error instanceof Solving)) throw error;
      isInterrupted = true;
    }
    if (module.supplied.length > 0) found[size] = module.supplied;
    if (size in found || isInterrupted) module = await freshModule(interrupt);
  }
  return found;
}
