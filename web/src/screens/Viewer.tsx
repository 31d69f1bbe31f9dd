import {
  ChevronLeft,
  ChevronRight,
  Download,
  GitBranch,
  Play,
  SkipBack,
  SkipForward,
  Target,
  X,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Direction } from '../core.ts';
import { botName, STAND_IN } from '../engine/bots.ts';
import { hasFiles } from '../engine/files.ts';
import { switchTo } from '../state/current.ts';
import { saveReplay } from '../state/files.ts';
import { narrate } from '../state/messages.ts';
import { startPractice } from '../state/practice.ts';
import { finishReview, nameOf, startTrial, subject } from '../state/review.ts';
import type { Subject } from '../state/review.ts';
import { go } from '../state/route.ts';
import { useAnswer } from '../ui/answer.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button, IconButton, Tool } from '../ui/Button.tsx';
import { Graph } from '../ui/Graph.tsx';
import { useKeys } from '../ui/keys.ts';
import { Stage } from '../ui/Stage.tsx';
import { Verdict } from '../ui/Verdict.tsx';
import { StandIn, Waiting } from '../ui/Waiting.tsx';
import { counted, grouped } from '../words.ts';
import { ReviewSummary } from './ReviewSummary.tsx';

/** Has the subject graded, and then opens its worst move, unless the visitor has begun to look through it. */
function Grading(own: Subject): VNode {
  const { game, whole, serial } = own;
  const answer = useAnswer(serial, {
    size: game.view.peek().board.size,
    isLong: true,
    run: (engine) => engine.review(serial, whole.record(game.view.peek().length)),
  });
  useLayoutEffect(() => {
    if (!answer.value) return;
    const [{ place, length, moves }, [worst]] = [game.view.peek(), answer.value.worst];
    if (place === length && worst) game.jump(place + worst.number - 1 - moves);
    finishReview(own, answer.value, answer.by ?? '');
  }, [answer.value]);
  return <Waiting {...answer} />;
}

export function Viewer(own: Subject): VNode {
  const [{ game, whole, serial }, review] = [own, own.graded.value];
  const { board, place, length, moves, isOver } = game.view.value;
  const answer = useAnswer(
    place,
    review && place < length ? { size: board.size, run: (engine) => engine.mark(serial, place) } : undefined,
  );
  const mark = answer.value ?? undefined;
  // The worker holds the review, and may have been replaced since, as it is for another board or a better bot.
  const isStale = answer.value === null || (review?.by === STAND_IN && hasFiles(board.size));
  useEffect(() => {
    if (isStale) own.graded.value = undefined;
  }, [isStale]);
  useEffect(() => {
    const { grade = '', reason = '' } =
      mark?.advice.moves.find((move) => move.direction === mark.played) ?? {};
    if (mark) narrate(`Move ${moves + 1}, ${mark.played}: ${grade ?? ''}. ${reason}`);
  }, [mark]);

  const [looked, look] = useState<{ place?: number; direction?: Direction }>({});
  const chosen = looked.place === place ? looked.direction : mark?.played;
  const [earlier, later] = [
    review?.mistakes.findLast((at) => at < place),
    review?.mistakes.find((at) => at > place),
  ];
  const to = (at?: number) => (): void => {
    if (at !== undefined) game.jump(at);
  };
  const by = (steps: number) => () => game.jump(game.view.peek().place + steps);
  const tryAnother = (): void => {
    if (!isOver) startTrial(own, chosen === mark?.played ? undefined : chosen);
  };
  const playOn = (): void => {
    switchTo(whole.takeOver(length - place));
    go('play');
  };
  useKeys({
    arrowleft: by(-1),
    arrowright: by(1),
    arrowup: by(-10),
    arrowdown: by(10),
    home: to(0),
    end: to(length),
    e: to(earlier),
    n: to(later),
    f: tryAnother,
  });
  const [summary, { score }] = [useRef<HTMLDivElement>(null), useMemo(() => whole.view(), [whole])];
  return (
    <>
      <div class="status order">
        <div>
          <h2 class="clipped">
            {place < length
              ? `Move ${grouped(moves + 1)} of ${grouped(moves - place + length)}`
              : `After ${counted(moves, 'move')}`}
          </h2>
          <p class="note clipped">
            {counted(score, 'point')} in all · {nameOf(own)}
          </p>
        </div>
        {/* On an upright phone the summary is out of view. */}
        <span class="upright">
          <Button label="Summary" isOff={!review} onClick={() => summary.current?.scrollIntoView()} />
        </span>
        <IconButton icon={X} label="Close the review" onClick={() => (subject.value = undefined)} />
      </div>
      <Stage board={board} pointer={mark?.advice.moves[0]?.direction}>
        <BoardView board={board} motion={game.motion.value} />
      </Stage>
      <div class="toolbar">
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
        <Tool icon={GitBranch} label="Try another move" word="Try" isOff={isOver} onClick={tryAnother} />
        <Tool
          icon={SkipBack}
          label="Earlier mistake"
          word="Mistake"
          repeats
          isOff={earlier === undefined}
          onClick={to(earlier)}
        />
        <Tool
          icon={SkipForward}
          label="Next mistake"
          word="Mistake"
          repeats
          isOff={later === undefined}
          onClick={to(later)}
        />
        <Tool
          icon={Target}
          label="Practice"
          isPrimary
          isOff={isOver}
          onClick={() => startPractice({ position: board.position, fours: game.view.peek().fours })}
        />
      </div>
      <div class="panel">
        {!review ? (
          <Grading {...own} />
        ) : answer.error !== undefined ? (
          <Waiting {...answer} />
        ) : (
          <Verdict
            label="This move"
            board={board}
            advice={mark?.advice}
            aside={mark ? `played ${mark.played}` : place === length ? 'the end' : undefined}
            chosen={chosen}
            onChoose={(direction) => look({ place, direction })}
          />
        )}
        <StandIn size={board.size} />
        <div ref={summary} class="card timeline">
          <div class="graph" style={{ '--at': Math.min((place + 0.5) / Math.max(length, 1), 1) }}>
            {review && <Graph graph={review.graph} />}
            <input
              type="range"
              aria-label="Move"
              aria-valuetext={`After ${counted(moves, 'move')}`}
              max={length}
              value={place}
              onInput={(event) => game.jump(event.currentTarget.valueAsNumber)}
            />
          </div>
        </div>
        <div class="actions">
          <Button icon={Play} label="Play on" isOff={isOver} onClick={playOn} />
          <Button icon={Download} label="Save this replay" onClick={() => saveReplay(whole)} />
        </div>
        {review && (
          <ReviewSummary
            review={review}
            by={botName(review.by)}
            number={moves + 1}
            onChoose={(number) => {
              game.jump(place + number - 1 - moves);
              summary.current?.closest('.panel')?.scrollTo(0, 0);
              scrollTo(0, 0);
            }}
          />
        )}
      </div>
    </>
  );
}
