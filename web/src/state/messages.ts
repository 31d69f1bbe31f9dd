// What the page says: notices for everyone, and narration for screen readers.

import { signal } from '@preact/signals';
import { cause } from '../words.ts';

export interface Notice {
  text: string;
  isProblem: boolean;
}

export const notice = signal<Notice | undefined>();
export const narration = signal('');
/** It has a live region of its own, so that it is spoken after the move that it follows. */
export const spokenHint = signal('');

export function tell(text: string): void {
  notice.value = { text, isProblem: false };
}

export function warn(text: string): void {
  notice.value = { text, isProblem: true };
}

/** A problem is about what the visitor last did, so it goes when they do something else. */
export function clearProblem(): void {
  if (notice.peek()?.isProblem) notice.value = undefined;
}

/** Does something that the crate may refuse. If it does, the visitor is told why, after `failure`. */
export function attempt(failure: string, action: () => void): boolean {
  clearProblem();
  try {
    action();
    return true;
  } catch (error) {
    warn(`${failure}: ${cause(error)}`);
    return false;
  }
}

export function narrate(text: string): void {
  // A screen reader speaks only a change.
  narration.value = narration.peek() === text ? `${text}\u00a0` : text;
}
