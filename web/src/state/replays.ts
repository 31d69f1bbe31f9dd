// Replay files, in and out.

import { Session } from '../core.ts';
import { cause } from '../words.ts';
import { tell, warn } from './messages.ts';
import { startReview } from './review.ts';
import { dialog } from './route.ts';

/** Every move is checked while the page waits. This is up to two million of them. */
const MOST_MIB = 2;

export async function openReplay(file: File): Promise<void> {
  dialog.value = undefined;
  try {
    if (file.size > MOST_MIB << 20) throw new Error(`${file.name} is over ${MOST_MIB} MiB long`);
    const session = Session.open(new Uint8Array(await file.arrayBuffer()), file.name);
    startReview(file.name, session);
    if (session.isCutShort()) tell('The replay is cut short, and was read as far as it goes.');
  } catch (error) {
    warn(`The file was not opened: ${cause(error)}`);
  }
}

export function saveReplay(session: Session): void {
  const { board, score } = session.view();
  const href = URL.createObjectURL(
    new Blob([new Uint8Array(session.replay())], { type: 'application/octet-stream' }),
  );
  Object.assign(document.createElement('a'), { href, download: `${board.size}-${score}.replay` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
