import { ChevronDown } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameView } from '../core.ts';
import type { Game } from '../state/game.ts';
import { openDialog } from '../state/route.ts';
import { grouped, sizeName } from '../words.ts';
import { Figure } from './Figure.tsx';

const BEST_NAMES: Record<GameView['kind'], string> = {
  unaided: 'Best',
  aided: 'Best, aided',
  bot: 'Best, bot',
};

export function Scores({ game }: { game: Game }): VNode {
  const [view, gain] = [game.view.value, game.motion.value?.gain ?? 0];
  const [size, best] = [
    [sizeName(view.board.size), view.foursLabel].filter(Boolean).join(', '),
    grouped(view.best),
  ];
  return (
    <div class="status scores">
      <dl class="figures" style={{ '--digits': best.length }}>
        <Figure name="Score">
          <span id="score">{grouped(view.score)}</span>
          {gain > 0 && (
            <span key={view.moves} class="gain" aria-hidden="true">
              +{grouped(gain)}
            </span>
          )}
        </Figure>
        <Figure name={BEST_NAMES[view.kind]}>
          <span id="best">{best}</span>
        </Figure>
      </dl>
      <button
        type="button"
        class="button"
        aria-label={`${size}, change the board`}
        onClick={() => openDialog('size')}
      >
        {size}
        <ChevronDown aria-hidden="true" />
      </button>
    </div>
  );
}
