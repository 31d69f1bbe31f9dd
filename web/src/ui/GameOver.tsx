import type { VNode } from 'preact';
import type { GameView } from '../core.ts';
import { newGame } from '../state/current.ts';
import { reviewCurrent } from '../state/review.ts';
import { counted } from '../words.ts';
import { Banner } from './Banner.tsx';
import { Button } from './Button.tsx';

export function GameOver({ view }: { view: GameView }): VNode {
  return (
    <Banner
      title="No move is left"
      text={`${counted(view.score, 'point')} in ${counted(view.moves, 'move')}.`}
    >
      <Button label="Review it" isPrimary onClick={reviewCurrent} />
      <Button label="New game" onClick={newGame} />
    </Banner>
  );
}
