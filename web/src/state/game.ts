// A game that the page draws as it changes.

import { batch, signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import type { Direction, GameView, Motion, Session } from '../core.ts';
import { grouped } from '../words.ts';
import { clearProblem, narrate } from './messages.ts';

export class Game {
  readonly view: Signal<GameView>;
  /** How the board came about, if that is to be animated. */
  readonly motion = signal<Motion | undefined>();

  constructor(readonly session: Session) {
    this.view = signal(session.view());
  }

  /** Draws the session as it now is. */
  show(motion?: Motion): void {
    batch(() => {
      this.view.value = this.session.view();
      this.motion.value = motion;
    });
  }

  /** A person's move, and whether it changed anything. */
  play(direction: Direction): boolean {
    const { hasWon, isFinished } = this.view.peek();
    const motion = this.session.play(direction);
    if (!motion) {
      narrate(isFinished ? 'No move is left.' : `Nothing moves ${direction}.`);
      return false;
    }
    clearProblem();
    if (hasWon) this.session.showWin();
    this.show(motion);
    narrate(`${motion.narration} Score ${grouped(this.view.peek().score)}.`);
    return true;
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

  /** The player has been shown advice. */
  aid(): void {
    if (this.view.peek().kind !== 'unaided') return;
    this.session.aid();
    this.show(this.motion.peek());
  }

  /** The player has been shown its review. */
  reviewed(): void {
    this.session.reviewed();
    this.show();
  }
}
