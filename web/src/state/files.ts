// Replays and exports, in and out.

import { Session } from '../core.ts';
import { cause } from '../words.ts';
import { backup, restore } from './backup.ts';
import { clearProblem, tell, warn } from './messages.ts';
import { startReview } from './review.ts';
import { closeDialog } from './route.ts';

/** Every move of a replay is checked while the page waits. The longest game that the page's bot plays takes 10 MiB. */
const MOST_REPLAY_MIB = 16;
/** About the longest text that a browser can hold. */
const MOST_EXPORT_MIB = 500;

/** Takes a replay or an export, whichever it is. */
export async function openFile(file: File): Promise<void> {
  clearProblem();
  try {
    const isExport = (await file.slice(0, 100).text()).trimStart().startsWith('{');
    const most = isExport ? MOST_EXPORT_MIB : MOST_REPLAY_MIB;
    if (file.size > most << 20) throw new Error(`it is over ${most} MiB long`);
    if (isExport) {
      tell(await restore(await file.text()));
      return;
    }
    const session = Session.open(new Uint8Array(await file.arrayBuffer()), file.name);
    startReview({ name: file.name }, session);
    if (session.isCutShort()) tell('The replay is cut short, and was read as far as it goes.');
  } catch (error) {
    warn(`${file.name} was not opened: ${cause(error).replace(`${file.name}: `, '')}`);
    closeDialog();
  }
}

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveReplay(session: Session): void {
  const { board, score } = session.view();
  download(`${board.size}-${score}.replay`, new Uint8Array(session.replay()));
}

export async function exportAll(): Promise<void> {
  try {
    download(`slide2048-${new Date().toISOString().slice(0, 10)}.json`, await backup());
  } catch (error) {
    warn(`Nothing was exported: ${cause(error)}`);
  }
}
