// Everything that the page keeps, as one file.

import { Session } from '../core.ts';
import { counted } from '../words.ts';
import { entries, entryOf, GAME, packed, save } from './games.ts';
import { joinNotebook, NOTEBOOK } from './notebook.ts';
import { fromText, toText } from './packed.ts';
import { BEST } from './scores.ts';
import { announce, keys, read, write } from './storage.ts';

const [FORMAT, VERSION] = ['slide2048-export', 1];

interface Backup {
  format: string;
  version: number;
  /** By their keys in local storage, and with each game as text. */
  values: Record<string, unknown>;
}

export async function backup(): Promise<string> {
  const values: Backup['values'] = {};
  for (const key of keys('')) if (!key.startsWith('tab:')) values[key] = read(key);
  for (const { id, length } of entries.peek()) {
    const game = length > 0 && (await packed(id));
    if (game) values[GAME + id] = toText(game);
  }
  return JSON.stringify({ format: FORMAT, version: VERSION, values } satisfies Backup, null, 1);
}

function parsed(text: string): Backup {
  let file: Partial<Backup> | null;
  try {
    file = JSON.parse(text) as typeof file;
  } catch {
    throw new Error('it is damaged or cut short');
  }
  if (file?.format !== FORMAT || !file.values) throw new Error('it was not made by Export');
  if (file.version !== VERSION) throw new Error('it is from a later version of the page');
  return { format: FORMAT, version: VERSION, values: file.values };
}

/** Says whether the game was new. One that has gone another way here is kept beside this browser's. */
async function restoreGame(id: string, text: string): Promise<boolean> {
  const [{ playedAt, bytes }, own] = [fromText(text), await packed(id)];
  const isSame = own?.bytes.length === bytes.length && own.bytes.every((byte, at) => byte === bytes[at]);
  const freeId = own ? `${id}-${playedAt}` : id;
  if (isSame || entryOf(freeId)) return false;
  save(freeId, Session.unpack(bytes), playedAt);
  return true;
}

/** Adds a file's content to what is here, and replaces nothing but lower best scores. It says what it did. */
export async function restore(text: string): Promise<string> {
  let [added, known, damaged] = [0, 0, 0];
  for (const [key, value] of Object.entries(parsed(text).values)) {
    if (typeof value !== 'string' || key.startsWith('tab:')) continue;
    if (key.startsWith(GAME)) {
      await restoreGame(key.slice(GAME.length), value).then(
        (isNew) => (isNew ? added++ : known++),
        () => damaged++,
      );
    } else if (key === NOTEBOOK) {
      if (!joinNotebook(value)) damaged++;
    } else if (read(key) === undefined || (key.startsWith(BEST) && Number(value) > Number(read(key)))) {
      write(key, value);
      announce(key);
    }
  }
  const rest = [known > 0 && `Here already: ${known}.`, damaged > 0 && `Damaged, and left out: ${damaged}.`];
  return [`${counted(added, 'game')} imported.`, ...rest].filter(Boolean).join(' ');
}
