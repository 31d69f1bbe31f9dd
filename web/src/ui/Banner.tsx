import type { VNode } from 'preact';
import type { GameView } from '../core.ts';
import { counted } from '../words.ts';

/** A win or an ending. It has no button, since it appears by itself: what to do next lights up in the toolbar. */
export function Banner({ title, text }: { title: string; text: string }): VNode {
  return (
    <div class="banner" role="alert">
      <h2>{title}</h2>
      <p class="note">{text}</p>
    </div>
  );
}

export function GameOver({ view: { hasWon, goal, score, moves } }: { view: GameView }): VNode {
  const total = `${counted(score, 'point')} in ${counted(moves, 'move')}.`;
  return <Banner title="No move is left" text={hasWon ? `A win: it made ${goal}. ${total}` : total} />;
}
