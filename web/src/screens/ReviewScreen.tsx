import {
  ChartLine,
  ChevronLeft,
  ChevronRight,
  Download,
  Play,
  SkipBack,
  SkipForward,
  Target,
  X,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Review, ReviewedMove } from '../core.ts';
import { current, switchTo } from '../state/current.ts';
import { narrate } from '../state/messages.ts';
import { startPractice } from '../state/practice.ts';
import { saveReplay } from '../state/replays.ts';
import { reviewCurrent, subject } from '../state/review.ts';
import type { Subject } from '../state/review.ts';
import { go } from '../state/route.ts';
import { useAnswer } from '../ui/answer.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { Graph } from '../ui/Graph.tsx';
import { useKeys } from '../ui/keys.ts';
import { MoveRow } from '../ui/MoveRow.tsx';
import { OpenReplay } from '../ui/OpenReplay.tsx';
import { Stage } from '../ui/Stage.tsx';
import { Waiting } from '../ui/Waiting.tsx';
import { counted, grouped } from '../words.ts';
import { ReviewSummary } from './ReviewSummary.tsx';

function Start(): VNode {
  const { board, place, score, isOver } = current.value.view.value;
  return (
    <div class="page">
      <h2>Review a game</h2>
      <p class="note">The coach grades every move, draws the odds, and shows where they were lost.</p>
      <div class="offers">
        <section class="card offer">
          <BoardView board={board} isThumbnail />
          <div>
            <h3>Your game</h3>
            <p class="note">
              {place === 0
                ? 'It has no move yet.'
                : `${counted(score, 'point')} in ${counted(place, 'move')}.`}
              {place > 0 && !isOver && ' It is unfinished, so a review makes its score aided.'}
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
            <OpenReplay />
          </div>
        </section>
      </div>
    </div>
  );
}

function Verdict({ move }: { move: ReviewedMove }): VNode {
  const { played, playedOdds, best, bestOdds, grade, reason, target } = move;
  return (
    <>
      <h2>
        Played <small>{playedOdds && `odds of ${target}`}</small>
      </h2>
      <MoveRow direction={played} odds={playedOdds} grade={grade} reason={reason} />
      {grade !== 'best' && (
        <MoveRow direction={best} odds={bestOdds} grade="best" reason="It was the best move." />
      )}
    </>
  );
}

function spoken(place: number, review?: Review): string {
  const move = review?.moves[place];
  return move
    ? `Move ${move.number}, ${move.played}: ${move.grade}. ${move.reason}`
    : `After ${counted(place, 'move')}.`;
}

function Viewer({ title, game, whole, review: { value: review } }: Subject): VNode {
  const { board, place, length, moves, score, isOver } = game.view.value;
  const move = review?.moves[place];
  const jump = (to?: number): void => {
    if (to === undefined) return;
    game.jump(to);
    narrate(spoken(game.view.peek().place, review));
  };
  const [earlier, later] = [
    review?.mistakes.findLast((at) => at < place),
    review?.mistakes.find((at) => at > place),
  ];
  const playOn = (): void => {
    switchTo(whole.takeOver(length - place));
    go('play');
  };
  const by = (steps: number) => () => jump(game.view.peek().place + steps);
  useKeys({
    arrowleft: by(-1),
    arrowright: by(1),
    arrowup: by(-10),
    arrowdown: by(10),
    home: () => jump(0),
    end: () => jump(length),
    e: () => jump(earlier),
    n: () => jump(later),
  });
  return (
    <>
      <div class="status order">
        <div>
          <h2>
            {place < length
              ? `Move ${grouped(moves + 1)} of ${grouped(moves - place + length)}`
              : `After ${counted(moves, 'move')}`}
          </h2>
          <p class="note clipped">
            {counted(score, 'point')} · {title}
          </p>
        </div>
        <IconButton icon={X} label="Close the review" onClick={() => (subject.value = undefined)} />
      </div>
      <Stage board={board} pointer={move?.best}>
        <BoardView board={board} motion={game.motion.value} />
      </Stage>
      <div class="panel">
        <div class="card timeline">
          <div class="graph" style={{ '--at': Math.min((place + 0.5) / Math.max(length, 1), 1) }}>
            {review && <Graph graph={review.graph} />}
            <input
              type="range"
              aria-label="Move"
              aria-valuetext={spoken(place, review)}
              max={length}
              value={place}
              onInput={(event) => game.jump(event.currentTarget.valueAsNumber)}
            />
          </div>
          <div class="actions">
            <IconButton
              icon={SkipBack}
              label="Earlier mistake"
              isOff={earlier === undefined}
              onClick={() => jump(earlier)}
            />
            <IconButton icon={ChevronLeft} label="One move back" isOff={place === 0} onClick={by(-1)} />
            <IconButton icon={ChevronRight} label="One move on" isOff={place === length} onClick={by(1)} />
            <IconButton
              icon={SkipForward}
              label="Next mistake"
              isOff={later === undefined}
              onClick={() => jump(later)}
            />
          </div>
        </div>
        {!review && <Grading />}
        <section class="card verdict" aria-label="This move">
          {move && <Verdict move={move} />}
          <div class="actions">
            <Button
              icon={Target}
              label="Practice"
              isPrimary
              isOff={isOver}
              onClick={() => startPractice(`Before move ${grouped(moves + 1)}`, board)}
            />
            <Button icon={Play} label="Play on" isOff={isOver} onClick={playOn} />
            <IconButton icon={Download} label="Save the replay" onClick={() => saveReplay(whole)} />
          </div>
        </section>
        {review && <ReviewSummary review={review} place={place} onChoose={jump} />}
      </div>
    </>
  );
}

/** Has the subject graded, and then opens its worst move, unless the visitor has begun to look through it. */
function Grading(): VNode {
  const graded = subject.value;
  const answer = useAnswer(
    graded,
    graded && {
      size: graded.game.view.peek().board.size,
      isLong: true,
      run: (engine) => engine.review(graded.whole.record(graded.game.view.peek().length)),
    },
  );
  useEffect(() => {
    if (!graded || !answer.value) return;
    const [{ place, length }, [worst]] = [graded.game.view.peek(), answer.value.worst];
    if (place === length && worst !== undefined) graded.game.jump(worst);
    graded.review.value = answer.value;
    narrate(`The review is ready. ${spoken(graded.game.view.peek().place, answer.value)}`);
  }, [answer.value]);
  return <Waiting {...answer} />;
}

export function ReviewScreen(): VNode {
  return subject.value ? <Viewer key={subject.value} {...subject.value} /> : <Start />;
}
