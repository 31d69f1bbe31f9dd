// The position that is being practiced, and the present try.

import { signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import { Session } from '../core.ts';
import type { Board, Direction } from '../core.ts';
import { Game } from './game.ts';
import { attempt } from './messages.ts';
import { go } from './route.ts';

export class Lesson {
  readonly seed = Math.floor(Math.random() * 2 ** 32);
  readonly game: Signal<Game>;
  readonly wantsHints = signal(false);

  constructor(
    readonly task: string,
    readonly start: Board,
  ) {
    this.game = signal(new Game(Session.practice(start.position, this.seed)));
  }

  play(direction: Direction): void {
    const game = this.game.peek();
    if (!game.view.peek().hasWon) game.play(direction);
  }

  undo(): void {
    this.game.peek().step(-1);
  }

  toggleHints(): void {
    this.wantsHints.value = !this.wantsHints.peek();
  }

  nextTry(): void {
    this.game.value = new Game(this.game.peek().session.nextTry());
    this.wantsHints.value = false;
  }
}

export const lesson = signal<Lesson | undefined>();

export function startPractice(task: string, start: Board): void {
  attempt('Not started', () => {
    lesson.value = new Lesson(task, start);
    go('practice');
  });
}
