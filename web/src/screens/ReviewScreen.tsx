import { ChartLine, FolderOpen } from 'lucide-preact';
import type { VNode } from 'preact';
import { current } from '../state/current.ts';
import { reviewCurrent, subject, trial } from '../state/review.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button } from '../ui/Button.tsx';
import { OpenFile } from '../ui/OpenFile.tsx';
import { counted } from '../words.ts';
import { Trial } from './Trial.tsx';
import { Viewer } from './Viewer.tsx';

function Start(): VNode {
  const { board, place, score, isOver, isBotsAlone, kind } = current.value.view.value;
  return (
    <div class="page">
      <h2>Review a game</h2>
      <p class="note">The coach grades every move, draws the odds, and shows where they were lost.</p>
      <div class="offers">
        <section class="card offer">
          <BoardView board={board} isThumbnail />
          <div>
            <h3>{isBotsAlone ? 'The bot’s game' : 'Your game'}</h3>
            <p class="note">
              {place === 0
                ? 'It has no move yet.'
                : `${counted(score, 'point')} in ${counted(place, 'move')}.`}
              {place > 0 &&
                !isOver &&
                kind === 'unaided' &&
                ' It is unfinished, so a review makes its score aided.'}
            </p>
            <Button
              icon={ChartLine}
              label="Review it"
              isPrimary
              isOff={place === 0}
              onClick={reviewCurrent}
            />
          </div>
        </section>
        <section class="card offer">
          <div>
            <h3>A replay</h3>
            <p class="note">
              From this page, the terminal program or 2048verse. The file stays on your device.
            </p>
            <OpenFile icon={FolderOpen} label="Open a replay" />
          </div>
        </section>
      </div>
    </div>
  );
}

export function ReviewScreen(): VNode {
  if (!subject.value) return <Start />;
  return trial.value ? <Trial {...trial.value} /> : <Viewer key={subject.value} {...subject.value} />;
}
