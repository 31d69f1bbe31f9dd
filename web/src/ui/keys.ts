// The keyboard's shortcuts.

import { useLayoutEffect } from 'preact/hooks';
import type { Direction } from '../core.ts';
import { dialog } from '../state/route.ts';

type Keys = Record<string, (() => void) | undefined>;

/** By their place on the keyboard, so that W A S D make the same shape in any layout. */
const ARROWS: Record<string, string | undefined> = {
  KeyW: 'arrowup',
  KeyA: 'arrowleft',
  KeyS: 'arrowdown',
  KeyD: 'arrowright',
};

/** A key that is held must not start one game after another. */
const REPEATING = /^(arrow.*|backspace|[ur.+=-])$/;

export const DIRECTIONS: Direction[] = ['left', 'up', 'down', 'right'];

export function moveKeys(move: (direction: Direction) => void): Keys {
  return Object.fromEntries(DIRECTIONS.map((direction) => [`arrow${direction}`, () => move(direction)]));
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('[type=range]')) return /^(Arrow|Page|Home|End)/.test(key);
  if (target.matches('input, select, textarea')) return true;
  // The editor's cells are buttons, but there these keys end a number.
  const presses = key === 'Enter' ? 'button, a' : key === ' ' && 'button';
  return presses && target.matches(presses) && !target.closest('[data-types]');
}

/** Gives keys, named in lower case, their jobs for as long as the component is in view. */
export function useKeys(keys: Keys): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const isTaken = event.defaultPrevented || dialog.peek() !== undefined || belongsToControl(event);
      const name = ARROWS[event.code] ?? event.key.toLowerCase();
      const action = keys[name];
      if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat || REPEATING.test(name)) action();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}
