import { Lightbulb, RotateCcw, Undo2, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { drills } from '../core.ts';
import type { Direction } from '../core.ts';
import { lesson, startPractice } from '../state/practice.ts';
import type { Lesson } from '../state/practice.ts';
import { useAnswer, useHint } from '../ui/answer.ts';
import { Banner } from '../ui/Banner.tsx';
import { BoardView } from '../ui/BoardView.tsx';
import { IconButton, Tool } from '../ui/Button.tsx';
import { HintCard } from '../ui/HintCard.tsx';
import { useKeys } from '../ui/keys.ts';
import { Stage } from '../ui/Stage.tsx';
import { capitalized, counted } from '../words.ts';

/** The bot's rate is from this many tries, or from those that fit in this time. A hint waits for it. */
const BOT_TRIES = 100;
const BOT_MS = 3000;

function Drills(): VNode {
  return (
    <div class="page">
      <h2>Practice a position</h2>
      <p class="note">
        Play it again and again, with new tiles each try. Any move of a review can be practiced too.
      </p>
      <div class="offers">
        {useMemo(drills, []).map(({ name, task, board }) => (
          <button key={name} type="button" class="card offer" onClick={() => startPractice(task, board)}>
            <BoardView board={board} isThumbnail />
            <span>
              <b>{capitalized(name)}</b>
              <span class="note">{task}</span>
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}

function Try({ lesson: own }: { lesson: Lesson }): VNode {
  const game = own.game.value;
  const { board, goal, place, hasWon, isFinished, kind, rate } = game.view.value;
  const showsHint = own.wantsHints.value && !isFinished;
  const hint = useHint(showsHint ? board : undefined, goal, () => game.aid());
  const botRate = useAnswer(own, {
    size: board.size,
    run: (engine) => engine.rate(own.start.ranks, own.seed, BOT_TRIES, BOT_MS),
  });
  const move = (direction: Direction): void => own.play(direction);
  const [undo, toggleHints, nextTry] = [() => own.undo(), () => own.toggleHints(), () => own.nextTry()];
  useKeys({ u: undo, backspace: undo, i: toggleHints, n: nextTry });
  return (
    <>
      <div class="status order">
        <div>
          <h2>Make {goal}</h2>
          <p class="note clipped">
            You: {rate} · The bot: {botRate.value ?? '–'}
          </p>
        </div>
        <IconButton icon={X} label="Close the practice" onClick={() => (lesson.value = undefined)} />
      </div>
      <Stage board={board} onMove={move} pointer={hint.value?.moves[0]?.direction}>
        <BoardView board={board} motion={game.motion.value} />
      </Stage>
      <div class="toolbar">
        <Tool icon={Undo2} label="Undo" repeats isOff={place === 0} onClick={undo} />
        <Tool icon={Lightbulb} label="Hints" isPressed={own.wantsHints.value} onClick={toggleHints} />
        <Tool icon={RotateCcw} label="Next try" isPrimary={isFinished} onClick={nextTry} />
      </div>
      <div class="panel">
        {isFinished && (
          <Banner
            title={hasWon ? `You made ${goal}` : 'No move is left'}
            text={`This try took ${counted(place, 'move')}.`}
          />
        )}
        {showsHint && <HintCard board={board} hint={hint} />}
        <p class="note">
          {own.task}.{' '}
          {kind === 'unaided'
            ? 'Giving up counts as a miss.'
            : 'This try has had help, so it is not counted.'}
        </p>
      </div>
    </>
  );
}

export function PracticeScreen(): VNode {
  return lesson.value ? <Try key={lesson.value} lesson={lesson.value} /> : <Drills />;
}
