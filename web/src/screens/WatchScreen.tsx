import { Hand, Pause, Play, Plus, StepForward } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Direction } from '../core.ts';
import { activity } from '../engine/client.ts';
import { current, isBotPlaying, newGame } from '../state/current.ts';
import { failure, outlook, pace, pause, playOneMove, resume } from '../state/pilot.ts';
import { reviewCurrent } from '../state/review.ts';
import { go } from '../state/route.ts';
import { bot, changeSpeed, PRESETS, speed, SPEEDS } from '../state/settings.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { Choices } from '../ui/Choices.tsx';
import { Figure } from '../ui/Figure.tsx';
import { GameOver } from '../ui/GameOver.tsx';
import { useKeys } from '../ui/keys.ts';
import { Scores } from '../ui/Scores.tsx';
import { Stage } from '../ui/Stage.tsx';
import { Waiting } from '../ui/Waiting.tsx';
import { counted, grouped } from '../words.ts';

function takeOver(direction?: Direction): void {
  go('play');
  if (direction) current.value.play(direction);
}

function Controls(): VNode {
  const text = speed.value === Infinity ? 'full speed' : `${counted(speed.value, 'move')} a second`;
  return (
    <div class="card">
      <label class="field speed">
        <span>Speed</span>
        <input
          type="range"
          aria-label="Speed"
          aria-valuetext={text}
          max={SPEEDS.length - 1}
          value={SPEEDS.indexOf(speed.value)}
          onInput={(event) => (speed.value = SPEEDS[event.currentTarget.valueAsNumber] ?? speed.value)}
        />
        <span aria-hidden="true">{speed.value === Infinity ? 'full' : `${grouped(speed.value)}/s`}</span>
      </label>
      <Choices label="Bot" choices={PRESETS} chosen={bot.value} onChoose={(name) => (bot.value = name)} />
    </div>
  );
}

export function WatchScreen(): VNode {
  const [game, isPlaying, advice] = [current.value, isBotPlaying.value, outlook.value];
  const { board, moves, isOver } = game.view.value;
  const toggle = (): void => (isBotPlaying.value ? pause() : resume());
  const isWaiting = failure.value !== undefined || (isPlaying && (activity.value ?? advice === undefined));
  useKeys({
    ' ': toggle,
    '.': playOneMove,
    '+': () => changeSpeed(1),
    '=': () => changeSpeed(1),
    '-': () => changeSpeed(-1),
    b: takeOver,
    n: newGame,
    v: reviewCurrent,
  });
  return (
    <>
      <Scores game={game} />
      <Stage board={board} onMove={takeOver}>
        <BoardView board={board} motion={game.motion.value} />
      </Stage>
      <div class="panel">
        {isOver && <GameOver view={game.view.value} />}
        <div class="actions">
          <Button
            icon={isPlaying ? Pause : Play}
            label={isPlaying ? 'Pause' : 'Start'}
            isPrimary
            isOff={isOver}
            onClick={toggle}
          />
          <IconButton icon={StepForward} label="One move" isOff={isOver} onClick={playOneMove} />
          <Button icon={Hand} label="Take over" onClick={takeOver} />
          <IconButton icon={Plus} label="New" onClick={newGame} />
        </div>
        {isWaiting ? (
          <Waiting error={failure.value} retry={resume} />
        ) : (
          <dl class="card figures">
            <Figure name="Move">{grouped(moves)}</Figure>
            <Figure name="Moves/s">{pace.value === undefined ? '–' : grouped(pace.value)}</Figure>
            <Figure name={advice ? `Odds of ${advice.target}` : 'Odds'}>
              {advice === null ? <small>none here</small> : (!isOver && advice?.moves[0]?.odds?.text) || '–'}
            </Figure>
          </dl>
        )}
        <Controls />
      </div>
    </>
  );
}
