// Which screen and which dialog are in view.

import { signal } from '@preact/signals';

export const SCREENS = ['play', 'watch', 'assist', 'review', 'practice'] as const;
export type ScreenName = (typeof SCREENS)[number];
export type DialogName = 'size' | 'games' | 'share' | 'help';

function addressed(): ScreenName {
  return SCREENS.find((name) => location.hash === `#${name}`) ?? 'play';
}

export const screen = signal(addressed());
export const dialog = signal<DialogName | undefined>();

addEventListener('hashchange', () => (screen.value = addressed()));

export function go(name: ScreenName): void {
  dialog.value = undefined;
  if (screen.peek() === name) return;
  screen.value = name;
  location.hash = name;
}
