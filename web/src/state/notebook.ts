// Storing the coach's notebook: past accuracies, puzzles, and rates at practice.

import { Notebook } from '../core.ts';
import { warn } from './messages.ts';
import { read, setAside, write } from './storage.ts';

export const NOTEBOOK = 'notebook';

let [book, bookText] = [new Notebook(), undefined as string | undefined];

/** As it is now. Another tab may have changed it. */
export function notebook(): Notebook {
  const text = read(NOTEBOOK);
  if (text === bookText) return book;
  try {
    [book, bookText] = [new Notebook(text), text];
  } catch {
    setAside(NOTEBOOK);
    warn('Your puzzles and rates were damaged, and have been set aside. Your games are safe.');
    [book, bookText] = [new Notebook(), undefined];
  }
  return book;
}

export function changeNotebook<T>(change: (book: Notebook) => T): T {
  const outcome = change(notebook());
  write(NOTEBOOK, (bookText = book.text()));
  return outcome;
}

/** Takes in an exported one, and says whether it could be read. */
export function joinNotebook(text: string): boolean {
  try {
    const other = new Notebook(text);
    changeNotebook((own) => own.join(other));
    return true;
  } catch {
    return false;
  }
}
