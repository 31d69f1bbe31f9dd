// The crate's built-in files: fetched when a bot first needs them, and kept for use offline.

/** In bytes, by file name. The build fills it in. */
declare const FILE_LENGTHS: Record<string, number>;

const CACHE = `slide2048-files ${new URL('.', location.href).pathname}`;
const ADDRESSES = import.meta.glob<string>('../../../weights/*.zst', {
  query: '?url',
  import: 'default',
  eager: true,
});

export interface BuiltInFile {
  name: string;
  address: string;
  length: number;
}

export function fileNamed(name: string): BuiltInFile {
  const file = `${name}.safetensors.zst`;
  const [address, length] = [ADDRESSES[`../../../weights/${file}`], FILE_LENGTHS[file]];
  if (address === undefined || length === undefined) throw new Error(`the site lacks ${file}`);
  return { name, address, length };
}

/** Storage may be full or blocked, which costs only a second download. */
async function withCache<T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await caches.open(CACHE));
  } catch {
    return undefined;
  }
}

async function download(
  file: BuiltInFile,
  onBytes: (count: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(file.address, { cache: 'no-cache' });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const [bytes, reader] = [new Uint8Array(file.length), response.body.getReader()];
  let filled = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    if (filled + part.value.length > file.length) throw new Error('it is too long');
    bytes.set(part.value, filled);
    filled += part.value.length;
    onBytes(part.value.length);
  }
  if (filled < file.length) throw new Error('it is cut short');
  return bytes;
}

/** A file's content. `onBytes` hears of each part that is downloaded. */
export async function read(file: BuiltInFile, onBytes: (count: number) => void): Promise<Uint8Array> {
  const kept = await withCache(async (cache) => (await cache.match(file.address))?.arrayBuffer());
  if (kept) return new Uint8Array(kept);
  const bytes = await download(file, onBytes).catch((error: unknown) => {
    const reason = error instanceof Error && !(error instanceof TypeError) ? error.message : 'no connection';
    throw new Error(`its file ${file.name} could not be downloaded: ${reason}`);
  });
  await withCache(async (cache) => {
    // An address names its content, so any other is of an earlier release.
    const present = Object.values(ADDRESSES).map((address) => new URL(address, location.href).href);
    for (const old of await cache.keys()) if (!present.includes(old.url)) await cache.delete(old);
    await cache.put(file.address, new Response(bytes));
  });
  return bytes;
}

/** Drops the kept copies, so that the next try downloads them again. */
export async function forget(files: BuiltInFile[]): Promise<void> {
  await withCache((cache) => Promise.all(files.map((file) => cache.delete(file.address))));
}
