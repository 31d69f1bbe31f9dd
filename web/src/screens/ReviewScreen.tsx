import {
  ChartLine,
  ChevronLeft,
  ChevronRight,
  Download,
  FolderOpen,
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
import { saveReplay } from '../state/files.ts';
import { finishReview, nameOf, reviewCurrent, subject } from '../state/review.ts';
import type { Subject } from '../state/review.ts';
import { go } from '../state/route.ts';
import { useAnswer } from '../ui/answer.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button, IconButton, Tool } from '../ui/Button.tsx';
import { Graph } from '../ui/Graph.tsx';
import { useKeys } from '../ui/keys.ts';
import { OpenFile } from '../ui/OpenFile.tsx';
import { Verdict } from '../ui/Verdict.tsx';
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
            <OpenFile icon={FolderOpen} label="Open a replay" />
          </div>
        </section>
      </div>
    </div>
  );
}

function Marks({ move }: { move: ReviewedMove }): VNode {
  const { played, playedOdds, best, bestOdds, grade, reason } = move;
  const moves = [
    { direction: best, odds: bestOdds, grade: 'best' as const, reason: 'It was the best move.' },
    { direction: played, odds: playedOdds, grade, reason },
  ];
  return (
    <Verdict
      label="This move"
      title={`Played ${played}`}
      moves={moves}
      chosen={played}
      onChoose={() => undefined}
    />
  );
}

function spoken(place: number, review?: Review): string {
  const move = review?.moves[place];
  return move
    ? `Move ${move.number}, ${move.played}: ${move.grade}. ${move.reason}`
    : `After ${counted(place, 'move')}.`;
}

function Viewer(own: Subject): VNode {
  const [{ game, whole }, review] = [own, own.review.value];
  const { board, place, length, moves, isOver } = game.view.value;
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
            {counted(whole.view().score, 'point')} · {nameOf(own)}
          </p>
        </div>
        <IconButton icon={X} label="Close the review" onClick={() => (subject.value = undefined)} />
      </div>
      <Stage board={board} pointer={move?.best}>
        <BoardView board={board} motion={game.motion.value} />
      </Stage>
      <div class="toolbar">
        <Tool
          icon={SkipBack}
          label="Earlier mistake"
          word="Mistake"
          repeats
          isOff={earlier === undefined}
          onClick={() => jump(earlier)}
        />
        <Tool
          icon={ChevronLeft}
          label="One move back"
          word="Back"
          repeats
          isOff={place === 0}
          onClick={by(-1)}
        />
        <Tool
          icon={ChevronRight}
          label="One move on"
          word="On"
          repeats
          isOff={place === length}
          onClick={by(1)}
        />
        <Tool
          icon={SkipForward}
          label="Next mistake"
          word="Mistake"
          repeats
          isOff={later === undefined}
          onClick={() => jump(later)}
        />
        <Tool
          icon={Target}
          label="Practice"
          isPrimary
          isOff={isOver}
          onClick={() => startPractice(`Before move ${grouped(moves + 1)}`, board)}
        />
        <Tool icon={Play} label="Play on" isOff={isOver} onClick={playOn} />
      </div>
      <div class="panel">
        {!review && <Grading />}
        {move && <Marks move={move} />}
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
        </div>
        <Button icon={Download} label="Save this replay" onClick={() => saveReplay(whole)} />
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
    finishReview(graded, answer.value);
    narrate(`The review is ready. ${spoken(graded.game.view.peek().place, answer.value)}`);
  }, [answer.value]);
  return <Waiting {...answer} />;
}

export function ReviewScreen(): VNode {
  return subject.value ? <Viewer key={subject.value} {...subject.value} /> : <Start />;
}
