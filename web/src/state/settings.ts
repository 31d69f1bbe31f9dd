// The visitor's choices, which are remembered.

import { effect, signal } from '@preact/signals';
import type { Signal } from '@preact/signals';
import { speeds } from '../core.ts';
import { PRESETS } from '../engine/bots.ts';
import { onWrite, read, write } from './storage.ts';

/** In moves a second. */
export const SPEEDS = [...speeds(), Infinity];

/** `parse` gives the usual choice for a text that is none. */
function setting<T extends string | number>(key: string, parse: (text?: string) => T): Signal<T> {
  const chosen = signal(parse(read(key)));
  chosen.subscribe((value) => {
    if (value !== parse(read(key))) write(key, String(value));
  });
  onWrite((written) => {
    if (written === key) chosen.value = parse(read(key));
  });
  return chosen;
}

export const bot = setting('bot', (text) => PRESETS.find((name) => name === text) ?? 'strong');
export const speed = setting('speed', (text) => (Number(text) >= 1 ? Math.round(Number(text)) : 10));
const theme = setting('theme', (text) => (text === 'light' || text === 'dark' ? text : 'system'));

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function faster(): void {
  speed.value = SPEEDS.find((step) => step > speed.value) ?? speed.value;
}

export function slower(): void {
  speed.value = SPEEDS.findLast((step) => step < speed.value) ?? speed.value;
}

/** Goes to the other theme. Back at the system's own, the page follows the system again. */
export function switchTheme(): void {
  const opposite = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
  theme.value = theme.value === opposite ? 'system' : opposite;
}
