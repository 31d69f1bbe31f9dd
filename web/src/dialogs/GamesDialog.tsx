import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Session } from '../core.ts';
import { current, currentKey, switchTo } from '../state/current.ts';
import { saveReplay } from '../state/replays.ts';
import { go } from '../state/route.ts';
import { load, MOST_GAMES, playedAt, savedKeys } from '../state/saves.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button } from '../ui/Button.tsx';
import { OpenReplay } from '../ui/OpenReplay.tsx';
import { counted, sizeName } from '../words.ts';
import { Dialog } from './Dialog.tsx';

const WHEN = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

function entry(key: string, session: Session): VNode {
  const { board, score, isOver } = session.view();
  const isCurrent = key === currentKey.peek();
  const resume = (): void => {
    // Another tab may have played on since the list was made.
    if (!isCurrent) switchTo(load(key) ?? session, key);
    go('play');
  };
  return (
    <li key={key}>
      <button type="button" class="offer" aria-current={isCurrent} onClick={resume}>
        <BoardView board={board} isThumbnail />
        <span>
          <b>
            {sizeName(board.size)}, {counted(score, 'point')}
          </b>
          <span class="note">
            {isCurrent ? 'This game' : WHEN.format(playedAt(key))}
            {isOver && ' · over'}
          </span>
        </span>
      </button>
    </li>
  );
}

function entries(): VNode[] {
  return savedKeys().flatMap((key) => {
    const session = load(key);
    return session ? [entry(key, session)] : [];
  });
}

export function GamesDialog(): VNode {
  return (
    <Dialog title="Games and files">
      <div class="actions">
        <Button icon={Download} label="Save a replay" onClick={() => saveReplay(current.value.session)} />
        <OpenReplay />
      </div>
      <ul class="list games" aria-label="Your games">
        {useMemo(entries, [])}
      </ul>
      <p class="note">This browser keeps your last {MOST_GAMES} games. Save a replay to keep one for good.</p>
    </Dialog>
  );
}
