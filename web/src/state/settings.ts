// The visitor's choices, which are remembered.

import { effect, signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import { read, write } from './storage.ts';

export const PRESETS = ['fast', 'strong', 'best'] as const;
/** In moves a second. */
export const SPEEDS = [1, 2, 4, 8, 15, 30, 100, 1000, 10_000, Infinity];

function setting<T extends string | number>(key: string, choices: readonly T[], usual: T): Signal<T> {
  const stored = (): T => choices.find((choice) => String(choice) === read(key)) ?? usual;
  const chosen = signal(stored());
  chosen.subscribe((value) => {
    if (value !== stored()) write(key, String(value));
  });
  return chosen;
}

export const bot = setting('bot', PRESETS, 'strong');
export const speed = setting('speed', SPEEDS, 8);
const theme = setting('theme', ['system', 'light', 'dark'], 'system');

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function changeSpeed(steps: number): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + steps] ?? speed.value;
}

/** Goes to the other theme. Back at the system's own, the page follows the system again. */
export function switchTheme(): void {
  const opposite = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
  theme.value = theme.value === opposite ? 'system' : opposite;
}
