// The position that is being practiced, and the present try.

import { signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import { Practice } from '../core.ts';
import type { Board, Direction } from '../core.ts';
import { Game } from './game.ts';
import { attempt } from './messages.ts';
import { go } from './route.ts';

export class Lesson {
  readonly seed = Math.floor(Math.random() * 2 ** 32);
  readonly game: Signal<Game>;
  readonly rate: Signal<string>;
  readonly wantsHints = signal(false);
  readonly isCounted = signal(true);
  private readonly practice: Practice;

  constructor(
    readonly task: string,
    readonly start: Board,
  ) {
    this.practice = new Practice(start.position, this.seed);
    this.game = signal(new Game(this.practice.nextTry()));
    this.rate = signal(this.practice.rate());
  }

  play(direction: Direction): void {
    const game = this.game.peek();
    if (game.view.peek().hasWon || !game.play(direction)) return;
    this.practice.follow(game.session);
    this.rate.value = this.practice.rate();
  }

  undo(): void {
    if (this.game.peek().step(-1)) this.excuse();
  }

  toggleHints(): void {
    this.wantsHints.value = !this.wantsHints.peek();
    this.excuse();
  }

  nextTry(): void {
    this.game.value = new Game(this.practice.nextTry());
    this.rate.value = this.practice.rate();
    this.wantsHints.value = false;
    this.isCounted.value = true;
  }

  private excuse(): void {
    this.practice.excuse();
    this.isCounted.value = false;
  }
}

export const lesson = signal<Lesson | undefined>();

export function startPractice(task: string, start: Board): void {
  attempt('Not started', () => {
    lesson.value = new Lesson(task, start);
    go('practice');
  });
}
