// A game that the page draws as it changes.

import { batch, signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import type { Direction, GameView, Motion, Session } from '../core.ts';
import { grouped } from '../words.ts';
import { narrate } from './messages.ts';

export class Game {
  readonly view: Signal<GameView>;
  /** How the board came about, if that is to be animated. */
  readonly motion = signal<Motion | undefined>();

  constructor(readonly session: Session) {
    this.view = signal(session.view());
  }

  private show(motion?: Motion): void {
    batch(() => {
      this.view.value = this.session.view();
      this.motion.value = motion;
    });
  }

  /** A person's move, and whether it changed anything. */
  play(direction: Direction): boolean {
    const { hasWon, isOver } = this.view.peek();
    const motion = this.session.play(direction);
    if (!motion) {
      narrate(isOver ? 'No move is left.' : `Nothing moves ${direction}.`);
      return false;
    }
    if (hasWon) this.session.showWin();
    this.show(motion);
    narrate(`${motion.narration} Score ${grouped(this.view.peek().score)}.`);
    return true;
  }

  follow(directions: Uint8Array, bot: string, isAnimated: boolean): void {
    this.session.follow(directions, bot);
    this.show(isAnimated && directions.length === 1 ? this.session.motion() : undefined);
  }

  jump(place: number): void {
    const before = this.view.peek().place;
    this.session.jump(Math.max(place, 0));
    this.show(this.session.view().place === before + 1 ? this.session.motion() : undefined);
  }

  /** Undoes a move with -1, and redoes one with 1. Says whether there was one. */
  step(step: -1 | 1): boolean {
    const { place } = this.view.peek();
    if (!(step < 0 ? this.session.undo() : this.session.redo())) return false;
    this.show(step < 0 ? undefined : this.session.motion());
    narrate(`Move ${grouped(place + Math.max(step, 0))} ${step < 0 ? 'undone' : 'redone'}.`);
    return true;
  }

  aid(): void {
    if (this.view.peek().kind !== 'unaided') return;
    this.session.aid();
    this.show(this.motion.peek());
  }

  /** A copy to review, unless there is no move. */
  review(): Session | undefined {
    const copy = this.session.review();
    this.show();
    return copy;
  }

  dismissWin(): void {
    this.session.showWin();
    this.show();
  }
}
