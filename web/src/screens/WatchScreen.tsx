import { ChartLine, Hand, IterationCcw, Pause, Play, Plus, StepForward } from 'lucide-preact';
import type { VNode } from 'preact';
import { playerOf, PRESETS } from '../engine/bots.ts';
import { activity } from '../engine/client.ts';
import { current, isBotPlaying, newGame, takeBack } from '../state/current.ts';
import { failure, pace, pause, playOneMove, resume } from '../state/pilot.ts';
import { reviewCurrent } from '../state/review.ts';
import { go } from '../state/route.ts';
import { bot, faster, slower, speed, SPEEDS } from '../state/settings.ts';
import { useAdvice } from '../ui/answer.ts';
import { GameOver } from '../ui/Banner.tsx';
import { BoardView } from '../ui/BoardView.tsx';
import { Tool } from '../ui/Button.tsx';
import { Choices } from '../ui/Choices.tsx';
import { Figure } from '../ui/Figure.tsx';
import { useKeys } from '../ui/keys.ts';
import { Scores } from '../ui/Scores.tsx';
import { Stage } from '../ui/Stage.tsx';
import { StandIn, Waiting } from '../ui/Waiting.tsx';
import { counted, grouped, sizeName } from '../words.ts';

/** In moves a second. Any faster, and a board is gone before its odds could be read. */
const FASTEST_WITH_ODDS = 2;

function takeOver(): void {
  go('play');
}

function backToPlayer(): void {
  takeBack();
  go('play');
}

function Controls(): VNode {
  const text = speed.value === Infinity ? 'full speed' : `${counted(speed.value, 'move')} a second`;
  return (
    <div class="controls">
      <label class="field speed">
        <span aria-hidden="true">{speed.value === Infinity ? 'full' : `${grouped(speed.value)}/s`}</span>
        <input
          type="range"
          aria-label="Speed"
          aria-valuetext={text}
          max={SPEEDS.length - 1}
          value={SPEEDS.findIndex((step) => step >= speed.value)}
          onInput={(event) => (speed.value = SPEEDS[event.currentTarget.valueAsNumber] ?? speed.value)}
        />
      </label>
      <Choices label="Bot" choices={PRESETS} chosen={bot.value} onChoose={(name) => (bot.value = name)} />
    </div>
  );
}

function Figures(): VNode {
  const { board, goal, fours, moves, kind } = current.value.view.value;
  const isTooFast = isBotPlaying.value && speed.value > FASTEST_WITH_ODDS;
  // On a person's own game, odds would be a hint.
  const { value: advice } = useAdvice(
    kind === 'bot' && !isTooFast ? board : undefined,
    { goal, fours },
    !isBotPlaying.value,
  );
  const odds = advice?.moves[0]?.odds;
  return (
    <dl class="card figures">
      <Figure name="Move">{grouped(moves)}</Figure>
      <Figure name="Moves/s">{pace.value === undefined ? '–' : grouped(pace.value)}</Figure>
      <Figure name={odds ? `Odds of ${advice.target}` : 'Odds'}>
        {odds?.text ?? <small>{isTooFast ? 'in a pause' : advice?.isSettled ? 'none here' : '–'}</small>}
      </Figure>
    </dl>
  );
}

export function WatchScreen(): VNode {
  const [game, isPlaying] = [current.value, isBotPlaying.value];
  const { board, place, isOver, kind, handedOverAt } = game.view.value;
  const toggle = (): void => (isBotPlaying.value ? pause() : resume());
  const [player, isWaiting] = [
    playerOf(bot.value, board.size),
    failure.value !== undefined || activity.value,
  ];
  useKeys({
    ' ': toggle,
    '.': playOneMove,
    '+': faster,
    '=': faster,
    '-': slower,
    b: takeOver,
    home: backToPlayer,
    n: newGame,
    v: reviewCurrent,
  });
  return (
    <>
      <Scores game={game} />
      <Stage board={board}>
        <BoardView board={board} motion={game.motion.value} />
      </Stage>
      <div class="toolbar">
        <Tool
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? 'Pause' : 'Start'}
          isPrimary={!isOver}
          isOff={isOver}
          onClick={toggle}
        />
        <Tool icon={StepForward} label="One move" repeats isOff={isOver} onClick={playOneMove} />
        <Tool icon={Hand} label="Take over" onClick={takeOver} />
        <Tool icon={IterationCcw} label="Take back" isOff={handedOverAt === null} onClick={backToPlayer} />
        <Tool icon={ChartLine} label="Review" isOff={place === 0} onClick={reviewCurrent} />
        <Tool icon={Plus} label="New" isPrimary={isOver} onClick={newGame} />
      </div>
      <div class="panel">
        <Controls />
        {isOver ? (
          <GameOver view={game.view.value} />
        ) : (
          <div>
            <div hidden={Boolean(isWaiting)}>
              <Figures />
            </div>
            {isWaiting && <Waiting error={failure.value} retry={resume} />}
          </div>
        )}
        {(isPlaying || kind === 'bot') && !isOver && <StandIn size={board.size} />}
        {player !== bot.value && (
          <p class="note">
            On {sizeName(board.size)}, {player} plays for {bot}, which would take too much memory.
          </p>
        )}
      </div>
    </>
  );
}
