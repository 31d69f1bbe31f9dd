// The position that is being practiced, and the present try.

import { effect, signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import type { Board } from '../core.ts';
import { Game } from './game.ts';
import { attempt } from './messages.ts';
import { changeNotebook, notebook } from './notebook.ts';
import { closePuzzles } from './puzzles.ts';
import { go } from './route.ts';
import { read, remove, writeInTab } from './storage.ts';

const TAB_PRACTICE = 'tab:practice';

/** A drill, or else the way out of a position. */
export interface Exercise {
  drill?: string;
  position: string;
  fours?: number;
}

export class Lesson {
  readonly game: Signal<Game>;
  readonly start: Board;
  readonly wantsHints = signal(false);

  constructor(readonly exercise: Exercise) {
    this.game = signal(new Game(notebook().practice(exercise.drill, exercise.position, exercise.fours)));
    this.start = this.game.peek().view.peek().board;
  }

  nextTry(): void {
    this.game.value = new Game(this.game.peek().session.nextTry());
    this.wantsHints.value = false;
  }
}

/** That of before a reload, if it can still be read. */
function resumed(): Lesson | undefined {
  try {
    return new Lesson(JSON.parse(read(TAB_PRACTICE) ?? '') as Exercise);
  } catch {
    return undefined;
  }
}

export const lesson = signal(resumed());

let keptRate: string | undefined;
effect(() => {
  const game = lesson.value?.game.value;
  const rate = `${lesson.value?.exercise.position ?? ''} ${game?.view.value.practice?.rate ?? ''}`;
  if (game && rate !== keptRate) changeNotebook((book) => book.keepRate(game.session));
  keptRate = rate;
});

export function startPractice(exercise: Exercise): void {
  attempt('Not started', () => {
    lesson.value = new Lesson(exercise);
    writeInTab(TAB_PRACTICE, JSON.stringify(exercise));
    closePuzzles();
    go('practice');
  });
}

export function closePractice(): void {
  lesson.value = undefined;
  remove(TAB_PRACTICE);
}
