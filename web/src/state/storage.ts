// Short texts that outlast a reload, written at once. What local storage refuses is kept in the window's name, which
// lasts as long as the tab. No setting blocks it, and unlike the tab's history it takes writes at any rate.

import { signal } from '@preact/signals';

const PREFIX = 'slide2048:';

function orElse<T>(action: () => T, fallback: T): T {
  try {
    return action();
  } catch {
    return fallback;
  }
}

const inTab = orElse(
  () => new Map(JSON.parse(window.name.slice(PREFIX.length)) as [string, string][]),
  new Map<string, string>(),
);
const listeners: ((key: string) => void)[] = [];

/** Whether something is kept only until the tab closes. */
export const isStorageRefused = signal(false);

function flushTab(): void {
  window.name = PREFIX + JSON.stringify([...inTab]);
}

export function read(key: string): string | undefined {
  return inTab.get(key) ?? orElse(() => localStorage.getItem(PREFIX + key), null) ?? undefined;
}

export function keys(start: string): string[] {
  const stored = orElse(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const all = new Set([...inTab.keys(), ...stored.map((key) => key.slice(PREFIX.length))]);
  return [...all].filter((key) => key.startsWith(start));
}

/** Keeps a value for this tab alone. */
export function writeInTab(key: string, value: string): void {
  if (inTab.get(key) === value) return;
  inTab.set(key, value);
  flushTab();
}

/** Says whether the value will outlast the tab. */
export function tryToWrite(key: string, value: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, value);
    if (inTab.delete(key)) flushTab();
    return true;
  } catch {
    writeInTab(key, value);
    return false;
  }
}

export function write(key: string, value: string): void {
  if (!tryToWrite(key, value)) isStorageRefused.value = true;
}

export function remove(key: string): void {
  orElse(() => localStorage.removeItem(PREFIX + key), undefined);
  if (inTab.delete(key)) flushTab();
}

/** Moves a value that cannot be read to where nothing will replace it. */
export function setAside(key: string): void {
  const value = read(key) ?? '';
  remove(key);
  write(`set-aside:${Date.now()}:${key}`, value);
}

/** Calls `listener` with each key that another tab or an import writes. */
export function onWrite(listener: (key: string) => void): void {
  listeners.push(listener);
}

export function announce(key: string): void {
  for (const listener of listeners) listener(key);
}

addEventListener('storage', ({ key, newValue }) => {
  if (!key?.startsWith(PREFIX) || newValue === null) return;
  if (inTab.delete(key.slice(PREFIX.length))) flushTab();
  announce(key.slice(PREFIX.length));
});
