// Which screen and which dialog are in view. Each is an entry in the tab's history, so that Back closes a dialog.

import { batch, signal } from '@preact/signals';
import { clearProblem } from './messages.ts';

export const SCREENS = ['play', 'watch', 'assist', 'review', 'practice'] as const;
export type ScreenName = (typeof SCREENS)[number];
export type DialogName = 'size' | 'games' | 'share' | 'help' | 'line';

function addressed(): ScreenName {
  return SCREENS.find((name) => location.hash === `#${name}`) ?? 'play';
}

function dialogInHistory(): DialogName | undefined {
  return (history.state as { dialog?: DialogName } | null)?.dialog;
}

export const screen = signal(addressed());
export const dialog = signal(dialogInHistory());
/** Going back takes a moment, and going back twice would leave the page. */
let isClosing = false;

function show(name: ScreenName, open?: DialogName): void {
  if (name !== screen.peek()) clearProblem();
  batch(() => {
    screen.value = name;
    dialog.value = open;
  });
}

addEventListener('popstate', () => {
  isClosing = false;
  show(addressed(), dialogInHistory());
});

export function openDialog(name: DialogName): void {
  history.pushState({ dialog: name }, '');
  dialog.value = name;
}

export function closeDialog(): void {
  if (!dialogInHistory()) dialog.value = undefined;
  else if (!isClosing) {
    isClosing = true;
    history.back();
  }
}

export function go(name: ScreenName): void {
  if (screen.peek() === name) return closeDialog();
  history[dialogInHistory() ? 'replaceState' : 'pushState'](null, '', `#${name}`);
  show(name);
}
