import { Bot, ChartLine, IterationCcw, Lightbulb, Plus, Redo2, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Direction, GameView } from '../core.ts';
import { current, newGame, takeBack, wantsHints } from '../state/current.ts';
import { resume } from '../state/pilot.ts';
import { reviewCurrent } from '../state/review.ts';
import { go } from '../state/route.ts';
import { useHint } from '../ui/answer.ts';
import { Banner, GameOver } from '../ui/Banner.tsx';
import { BoardView } from '../ui/BoardView.tsx';
import { Button, Tool } from '../ui/Button.tsx';
import { HintCard } from '../ui/HintCard.tsx';
import { KeyList } from '../ui/KeyList.tsx';
import { useKeys } from '../ui/keys.ts';
import { Scores } from '../ui/Scores.tsx';
import { Stage } from '../ui/Stage.tsx';
import { counted, grouped } from '../words.ts';

const SHORTCUTS: [string[], string][] = [
  [['U', 'R'], 'Undo, redo'],
  [['I'], 'Hints, with odds and reasons'],
  [['N'], 'A new game'],
  [['?'], 'The rules, and all the keys'],
];

function toggleHints(): void {
  wantsHints.value = !wantsHints.value;
}

function handOver(): void {
  go('watch');
  resume();
}

function Intro({
  view: { board, goal, moves, isOver, hasWon, isWinShown },
  view,
}: {
  view: GameView;
}): VNode {
  if (isOver) return <GameOver view={view} />;
  if (hasWon && !isWinShown) {
    return <Banner title={`You made ${goal}`} text={`It took ${counted(moves, 'move')}. Play on!`} />;
  }
  return (
    <p class="note intro">
      <span class="for-keys">Slide with the arrow keys or W A S D.</span>
      <span class="for-touch">Swipe the board.</span> Equal tiles merge
      {2 ** board.largest >= goal && !hasWon ? `, and ${goal} wins.` : ' and score.'}
    </p>
  );
}

export function PlayScreen(): VNode {
  const game = current.value;
  const view = game.view.value;
  const { board, goal, fours, place, length, isOver, hasWon, isWinShown, handedOverAt } = view;
  const showsHint = wantsHints.value && !isOver;
  const hint = useHint(showsHint ? board : undefined, { goal, fours, onShown: () => game.aid() });
  const move = (direction: Direction): void => void current.value.play(direction);
  const [undo, redo] = [() => current.value.step(-1), () => current.value.step(1)];
  useKeys({
    u: undo,
    backspace: undo,
    r: redo,
    n: newGame,
    i: toggleHints,
    v: reviewCurrent,
    b: handOver,
    home: takeBack,
  });
  return (
    <>
      <Scores game={game} />
      <Stage board={board} onMove={move} pointer={hint.value?.moves[0]?.direction}>
        <BoardView board={board} motion={game.motion.value} />
      </Stage>
      <div class="toolbar">
        <Tool icon={Undo2} label="Undo" repeats isOff={place === 0} onClick={undo} />
        <Tool icon={Redo2} label="Redo" repeats isOff={place === length} onClick={redo} />
        <Tool icon={Lightbulb} label="Hints" isPressed={wantsHints.value} onClick={toggleHints} />
        <Tool icon={Bot} label="Let the bot play" word="Bot" isOff={isOver} onClick={handOver} />
        <Tool
          icon={ChartLine}
          label="Review"
          isPrimary={isOver}
          isOff={place === 0}
          onClick={reviewCurrent}
        />
        <Tool icon={Plus} label="New" onClick={newGame} />
      </div>
      <div class="panel">
        {(!showsHint || (hasWon && !isWinShown)) && <Intro view={view} />}
        {showsHint && <HintCard board={board} hint={hint} />}
        {!showsHint && handedOverAt !== null && (
          <Button
            icon={IterationCcw}
            label={`Take it back to move ${grouped(handedOverAt)}`}
            onClick={takeBack}
          />
        )}
        {!showsHint && (
          <div class="card shortcuts">
            <KeyList keys={SHORTCUTS} />
          </div>
        )}
      </div>
    </>
  );
}
