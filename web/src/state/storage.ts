// Text that outlasts a reload. What local storage refuses is kept in the tab's entry in the browser's history,
// which no setting blocks and which lasts as long as the tab.

import { warn } from './messages.ts';

const PREFIX = 'slide2048:';
const RETRY_MS = 2000;

const inTab = new Map(Object.entries((history.state ?? {}) as Record<string, string>));
let hasWarned = false;
let retry: number | undefined;

function flushTab(): void {
  clearTimeout(retry);
  try {
    history.replaceState(Object.fromEntries(inTab), '');
  } catch {
    // Safari allows only so many of these a minute.
    retry = window.setTimeout(flushTab, RETRY_MS);
  }
}

// Each screen is an entry of its own in the history.
addEventListener('hashchange', flushTab);

function orElse<T>(action: () => T, fallback: T): T {
  try {
    return action();
  } catch {
    return fallback;
  }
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

export function write(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
    if (inTab.delete(key)) flushTab();
  } catch {
    writeInTab(key, value);
    if (!hasWarned)
      warn('This browser’s storage is full or blocked. Your game is kept until you close this tab.');
    hasWarned = true;
  }
}

export function remove(key: string): void {
  orElse(() => localStorage.removeItem(PREFIX + key), undefined);
  if (inTab.delete(key)) flushTab();
}

/** Calls `listener` with each key that another tab writes. */
export function onWrite(listener: (key: string) => void): void {
  addEventListener('storage', ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX) || newValue === null) return;
    if (inTab.delete(key.slice(PREFIX.length))) flushTab();
    listener(key.slice(PREFIX.length));
  });
}
