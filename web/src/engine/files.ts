// The bots' weights and tablebases: downloaded in the background, and kept for use offline.

import { signal } from '@preact/signals';
import { lookForRelease } from '../state/release.ts';
import { FILES } from '../wasm/files.ts';
import { NEEDS } from '../wasm/needs.ts';

/** A download that brings nothing for this long is given up. */
const STALL_MS = 20_000;
/** After a failure, only the visitor or the connection's return starts another try within this time. */
const REST_MS = 60_000;
const CACHE = `slide2048-files ${new URL('.', location.href).pathname}`;

type State = { isHere: true } | { received: number } | { problem: string; at: number };

const states = signal<Record<string, State | undefined>>({});
const underWay = new Map<string, Promise<void>>();
/** The files that the browser would not store. */
const inMemory = new Map<string, ArrayBuffer>();

function note(name: string, state: State): void {
  states.value = { ...states.peek(), [name]: state };
}

function needs(size: string): string[] {
  return NEEDS[size] ?? [];
}

function fileNamed(name: string): { address: string; length: number } {
  return FILES[name] ?? { address: '', length: 0 };
}

export function hasFiles(size: string): boolean {
  return needs(size).every((name) => 'isHere' in (states.value[name] ?? {}));
}

/** How the download for a board stands. */
export function progressOf(size: string): { bytes: number; done: number; problem?: string } {
  let [bytes, received, problem] = [0, 0, undefined as string | undefined];
  for (const name of needs(size)) {
    const [{ length }, state = { received: 0 }] = [fileNamed(name), states.value[name]];
    bytes += length;
    if ('problem' in state) problem = state.problem;
    else received += 'isHere' in state ? length : state.received;
  }
  return { bytes, done: received / bytes, problem };
}

/** Storage may be full or blocked, which costs only a download at the next visit. */
async function withCache<T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await caches.open(CACHE));
  } catch {
    return undefined;
  }
}

async function download(name: string): Promise<ArrayBuffer> {
  const [{ address, length }, stall] = [fileNamed(name), new AbortController()];
  let watchdog: number | undefined;
  const heard = (received: number): void => {
    clearTimeout(watchdog);
    watchdog = window.setTimeout(() => stall.abort(), STALL_MS);
    note(name, { received });
  };
  const failed = (): never => {
    throw new Error(stall.signal.aborted ? 'the connection has stalled' : 'there is no connection');
  };
  try {
    heard(0);
    const response = await fetch(address, { cache: 'no-cache', signal: stall.signal }).catch(failed);
    if (!response.ok || !response.body) throw new Error('the site could not send it');
    const [bytes, reader] = [new Uint8Array(length), response.body.getReader()];
    for (let filled = 0; ;) {
      const { done, value } = await reader.read().catch(failed);
      if (done && filled === length) return bytes.buffer;
      if (done || filled + value.length > length) throw new Error('it came damaged');
      bytes.set(value, filled);
      heard((filled += value.length));
    }
  } finally {
    clearTimeout(watchdog);
    stall.abort();
  }
}

async function bring(name: string): Promise<void> {
  const { address } = fileNamed(name);
  try {
    if (!(await withCache((cache) => cache.match(address)))) {
      const bytes = await download(name);
      const isKept = await withCache((cache) => cache.put(address, new Response(bytes)).then(() => true));
      if (!isKept) inMemory.set(name, bytes);
    }
    note(name, { isHere: true });
  } catch (error) {
    note(name, { problem: (error as Error).message, at: Date.now() });
    void lookForRelease();
  }
  underWay.delete(name);
}

/** Ends when each file of a board is here or has failed. */
export async function fetchFiles(size: string, isRetry = false): Promise<void> {
  for (const name of needs(size)) {
    const state = states.peek()[name];
    const isDue = !state || ('problem' in state && (isRetry || Date.now() - state.at >= REST_MS));
    if (isDue && !underWay.has(name)) underWay.set(name, bring(name));
  }
  await Promise.all(needs(size).flatMap((name) => underWay.get(name) ?? []));
}

/** The files of a board that are here, by name. */
export async function contentOf(size: string): Promise<[string, ArrayBuffer][]> {
  const files: [string, ArrayBuffer][] = [];
  for (const name of needs(size)) {
    const stored = async (cache: Cache) => (await cache.match(fileNamed(name).address))?.arrayBuffer();
    const bytes = inMemory.get(name)?.slice(0) ?? (await withCache(stored));
    if (bytes) files.push([name, bytes]);
  }
  return files;
}

/** Drops the files of a board, which the engine could not read, so that the next try downloads them again. */
export async function discard(size: string): Promise<void> {
  for (const name of needs(size)) {
    inMemory.delete(name);
    await withCache((cache) => cache.delete(fileNamed(name).address));
    note(name, { problem: 'it came damaged', at: Date.now() });
  }
}

/** Fetches the files of every board, this one's first, unless the browser asks to save data. */
export async function fetchAll(first: string): Promise<void> {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  if (connection?.saveData) return;
  await withCache(async (cache) => {
    // An address names its content, so any other is of an earlier release.
    const present = Object.values(FILES).map(({ address }) => new URL(address, location.href).href);
    for (const old of await cache.keys()) if (!present.includes(old.url)) await cache.delete(old);
  });
  for (const size of [first, ...Object.keys(NEEDS)]) await fetchFiles(size);
}

addEventListener('online', () => {
  for (const size of Object.keys(NEEDS)) if (progressOf(size).problem) void fetchFiles(size, true);
});
