import { Download, FolderOpen, Trash, Undo2, Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { current, currentId, resumeGame } from '../state/current.ts';
import type { Entry } from '../state/database.ts';
import { exportAll, saveReplay } from '../state/files.ts';
import { drop, entries, isPersistent, load, MOST_DISPOSABLE } from '../state/games.ts';
import { go } from '../state/route.ts';
import { isStorageRefused } from '../state/storage.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { OpenFile } from '../ui/OpenFile.tsx';
import { counted, sizeName } from '../words.ts';
import { Dialog } from './Dialog.tsx';

const WHEN = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });
const GAMES_A_PAGE = 30;

function playerOf({ kind, isBotsAlone }: Entry): string {
  if (kind === 'bot') return isBotsAlone ? 'The bot' : 'You and the bot';
  return kind === 'aided' ? 'You, aided' : 'You';
}

async function download(id: string): Promise<void> {
  const session = id === currentId.peek() ? current.peek().session : await load(id);
  if (session) saveReplay(session);
}

function Row({
  entry,
  isDeleted,
  onDelete,
}: {
  entry: Entry;
  isDeleted: boolean;
  onDelete: () => void;
}): VNode {
  const { id, board, score, isOver, playedAt } = entry;
  const [isCurrent, name] = [id === currentId.value, `${sizeName(board.size)}, ${counted(score, 'point')}`];
  const resume = async (): Promise<void> => {
    if (await resumeGame(id)) go('play');
  };
  return (
    <li aria-current={isCurrent}>
      <button type="button" class="offer" disabled={isDeleted} onClick={() => void resume()}>
        <BoardView board={board} isThumbnail />
        <span>
          <b>{name}</b>
          <span class="note">
            {playerOf(entry)}
            {entry.foursLabel && ` · ${entry.foursLabel}`}
            {isOver && ' · over'}
            <br />
            {isDeleted ? 'Deleted' : isCurrent ? 'This game' : WHEN.format(playedAt)}
          </span>
        </span>
      </button>
      <IconButton icon={Download} label={`Save the replay of ${name}`} onClick={() => void download(id)} />
      <IconButton
        icon={isDeleted ? Undo2 : Trash}
        label={`${isDeleted ? 'Keep' : 'Delete'} ${name}`}
        isOff={isCurrent}
        onClick={onDelete}
      />
    </li>
  );
}

function keeping(): string {
  if (isStorageRefused.value)
    return 'This browser’s storage is full or blocked, so games may go with this tab.';
  return isPersistent.value
    ? 'Your games stay until you delete them, or clear this site’s data.'
    : 'The browser may clear this site’s data when it is short of space, and Safari does after seven days of use ' +
        'without a visit, unless the page is on the home screen. An export is safe from that.';
}

export function GamesDialog(): VNode {
  const [most, setMost] = useState(GAMES_A_PAGE);
  // A game goes only when the dialog closes. Until then its row keeps its place, and it can be brought back.
  const [deleted, setDeleted] = useState<string[]>([]);
  const toDrop = useRef(deleted);
  toDrop.current = deleted;
  useLayoutEffect(() => () => toDrop.current.forEach(drop), []);
  const toggle = (id: string): void =>
    setDeleted(deleted.includes(id) ? deleted.filter((other) => other !== id) : [...deleted, id]);
  const games = entries.value.filter(({ id, length }) => length > 0 || id === currentId.value);
  return (
    <Dialog title="Games and files">
      <div class="actions">
        <OpenFile icon={FolderOpen} label="Open a replay" />
        <Button icon={Download} label="Export all" onClick={() => void exportAll()} />
        <OpenFile icon={Upload} label="Import" />
      </div>
      <ul class="list games" aria-label="Your games">
        {games.slice(0, most).map((entry) => (
          <Row
            key={entry.id}
            entry={entry}
            isDeleted={deleted.includes(entry.id)}
            onDelete={() => toggle(entry.id)}
          />
        ))}
      </ul>
      {games.length > most && (
        <Button label="Show older games" onClick={() => setMost(most + GAMES_A_PAGE)} />
      )}
      <p class="note">
        {keeping()} Of the games that the bot played alone to the end, the last {MOST_DISPOSABLE} are kept.
      </p>
    </Dialog>
  );
}
