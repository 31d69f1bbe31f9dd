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

export const DIRECTIONS: Direction[] = ['left', 'up', 'down', 'right'];

export function moveKeys(move: (direction: Direction) => void): Keys {
  return Object.fromEntries(DIRECTIONS.map((direction) => [`arrow${direction}`, () => move(direction)]));
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('[type=range]')) return /^(Arrow|Page|Home|End)/.test(key);
  return target.matches('input, select, textarea') || (key === ' ' && target.matches('button, summary'));
}

/** Gives keys, named in lower case, their jobs for as long as the component is in view. */
export function useKeys(keys: Keys): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const isTaken = event.defaultPrevented || dialog.peek() !== undefined || belongsToControl(event);
      const action = keys[ARROWS[event.code] ?? event.key.toLowerCase()];
      if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}
