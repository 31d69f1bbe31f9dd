import { Lightbulb, Puzzle, RotateCcw, Undo2, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { drills } from '../core.ts';
import type { Direction } from '../core.ts';
import type { Tries } from '../engine/worker.ts';
import { notebook } from '../state/notebook.ts';
import { current } from '../state/current.ts';
import { closePractice, lesson, startPractice } from '../state/practice.ts';
import type { Lesson } from '../state/practice.ts';
import { nextPuzzle, now, quiz } from '../state/puzzles.ts';
import { useAnswer, useHint } from '../ui/answer.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { IconButton, Tool } from '../ui/Button.tsx';
import { HintCard, LastMove } from '../ui/HintCard.tsx';
import { useKeys } from '../ui/keys.ts';
import { Stage } from '../ui/Stage.tsx';
import { StandIn } from '../ui/Waiting.tsx';
import { capitalized, counted } from '../words.ts';
import { Puzzles } from './Puzzles.tsx';

function Drills(): VNode {
  const due = notebook().puzzlesDue(now());
  return (
    <div class="page">
      <h2>Practice</h2>
      <p class="note">Play a position again and again, with new tiles each try and a mark for each move.</p>
      <div class="offers">
        <button type="button" class="card offer" onClick={nextPuzzle}>
          <span class="emblem">
            <Puzzle aria-hidden="true" />
          </span>
          <span>
            <b>Your mistakes</b>
            <span class="note">
              One-move puzzles from your own games.{due > 0 && ` ${counted(due, 'puzzle')} waiting.`}
            </span>
          </span>
        </button>
        {useMemo(drills, []).map(({ name, task, board }) => (
          <button
            key={name}
            type="button"
            class="card offer"
            onClick={() =>
              startPractice({
                drill: name,
                position: board.position,
                fours: current.peek().view.peek().fours,
              })
            }
          >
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
  const [game, { drill }] = [own.game.value, own.exercise];
  const { board, goal, fours, foursLabel, place, isFinished, kind, practice } = game.view.value;
  const showsHint = own.wantsHints.value && !isFinished;
  const hint = useHint(showsHint ? board : undefined, { goal, fours, onShown: () => game.aid() });
  const { value: bots } = useAnswer<Tries>(own, {
    size: board.size,
    run: (engine, last) => engine.tryMore(drill, own.start.ranks, fours, last),
    goesOn: ({ isDone }) => !isDone,
  });
  const move = (direction: Direction): void => void own.game.peek().play(direction);
  const [undo, nextTry] = [() => own.game.peek().step(-1), () => own.nextTry()];
  const toggleHints = (): void => void (own.wantsHints.value = !own.wantsHints.value);
  useKeys({ u: undo, backspace: undo, i: toggleHints, n: nextTry, escape: closePractice });
  const aim = drill ? `Make ${practice?.goal ?? ''}` : 'Get out of danger';
  return (
    <>
      <div class="status order">
        <div>
          <h2 class="clipped" aria-live="polite">
            {practice?.success ?? (isFinished ? 'No move is left.' : aim)}
          </h2>
          {foursLabel && <p class="note">With {foursLabel}.</p>}
          <p class="note rates">
            <span>You: {practice?.rate}</span>{' '}
            <span>Bot: {bots?.tries ? `${bots.made} of ${bots.tries}` : '–'}</span>
          </p>
        </div>
        <IconButton icon={X} label="Close the practice" onClick={closePractice} />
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
        {showsHint ? (
          <HintCard board={board} hint={hint} />
        ) : place > 0 ? (
          <LastMove game={game} />
        ) : (
          <>
            <p class="note intro">{practice?.task}. Giving up counts as a miss.</p>
            <StandIn size={board.size} />
          </>
        )}
        {kind !== 'unaided' && <p class="note">This try has had help, so it is not counted.</p>}
      </div>
    </>
  );
}

export function PracticeScreen(): VNode {
  if (lesson.value) return <Try key={lesson.value} lesson={lesson.value} />;
  return quiz.value ? <Puzzles quiz={quiz.value} /> : <Drills />;
}
