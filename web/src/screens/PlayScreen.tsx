import { Bot, ChartLine, Lightbulb, Plus, Redo2, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Direction } from '../core.ts';
import { current, newGame, wantsHints } from '../state/current.ts';
import { resume } from '../state/pilot.ts';
import { reviewCurrent } from '../state/review.ts';
import { go } from '../state/route.ts';
import { useHint } from '../ui/answer.ts';
import { Banner } from '../ui/Banner.tsx';
import { BoardView } from '../ui/BoardView.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { GameOver } from '../ui/GameOver.tsx';
import { HintCard } from '../ui/HintCard.tsx';
import { KeyList } from '../ui/KeyList.tsx';
import { useKeys } from '../ui/keys.ts';
import { Scores } from '../ui/Scores.tsx';
import { Stage } from '../ui/Stage.tsx';
import { counted } from '../words.ts';

const SHORTCUTS: [string[], string][] = [
  [['U', 'R'], 'Undo, redo'],
  [['I'], 'Hints, with odds and reasons'],
  [['N'], 'A new game'],
  [['?'], 'The rules, and all the keys'],
];

function toggleHints(): void {
  wantsHints.value = !wantsHints.value;
  current.value.aid();
}

function handOver(): void {
  go('watch');
  resume();
}

export function PlayScreen(): VNode {
  const game = current.value;
  const { board, goal, moves, place, length, isOver, hasWon, isWinShown } = game.view.value;
  const showsHint = wantsHints.value && !isOver;
  const hint = useHint(showsHint ? board : undefined, goal);
  const move = (direction: Direction): void => void current.value.play(direction);
  const [undo, redo] = [() => game.step(-1), () => game.step(1)];
  useKeys({ u: undo, backspace: undo, r: redo, n: newGame, i: toggleHints, v: reviewCurrent, b: handOver });
  return (
    <>
      <Scores game={game} />
      <Stage board={board} onMove={move} pointer={hint.fresh?.moves[0]?.direction}>
        <BoardView board={board} motion={game.motion.value} />
      </Stage>
      <div class="panel">
        {isOver && <GameOver view={game.view.value} />}
        {hasWon && !isWinShown && !isOver && (
          <Banner title={`You made ${goal}`} text={`It took ${counted(moves, 'move')}. How far can you go?`}>
            <Button label="Play on" isPrimary onClick={() => game.dismissWin()} />
          </Banner>
        )}
        <div class="actions">
          <IconButton icon={Undo2} label="Undo" isOff={place === 0} onClick={undo} />
          <IconButton icon={Redo2} label="Redo" isOff={place === length} onClick={redo} />
          <Button icon={Lightbulb} label="Hints" isPressed={wantsHints.value} onClick={toggleHints} />
          <Button icon={Plus} label="New" onClick={newGame} />
        </div>
        {showsHint ? (
          <HintCard hint={hint} onChoose={move} />
        ) : (
          <p class="note intro">
            <span class="for-keys">Slide with the arrow keys or W A S D.</span>
            <span class="for-touch">Swipe to slide.</span> Equal tiles merge
            {2 ** board.largest >= goal && !hasWon ? `, and ${goal} wins.` : ' and score.'}
          </p>
        )}
        <div class="actions">
          <Button icon={Bot} label="Let the bot play" isOff={isOver} onClick={handOver} />
          <Button icon={ChartLine} label="Review" isOff={place === 0} onClick={reviewCurrent} />
        </div>
        {!showsHint && (
          <div class="card shortcuts">
            <KeyList keys={SHORTCUTS} />
          </div>
        )}
      </div>
    </>
  );
}
