// The offline copy of the page, and noticing that the server has a newer one.

import { signal } from '@preact/signals';

/** A server that stalls must not hold up the reload for ever. */
const PATIENCE_MS = 30_000;

export const isOutdated = signal(false);
export const isUpdating = signal(false);

let registration: ServiceWorkerRegistration | undefined;

/** The name of the page's script changes with anything that it loads, so it stands for the release. */
export async function lookForRelease(): Promise<void> {
  const own = document.querySelector('script[type=module]')?.getAttribute('src');
  if (!import.meta.env.PROD || !own) return;
  try {
    // With a query, the offline copy does not answer.
    const response = await fetch('index.html?latest', { cache: 'no-store' });
    const page = response.ok ? await response.text() : '';
    isOutdated.value = page.includes('<title>slide2048') && !page.includes(own);
  } catch {
    // Offline, this release is the latest that there is.
  }
}

/** Until the new offline copy is whole, a reload would bring back the old one. */
async function renewOfflineCopy(): Promise<void> {
  await registration?.update();
  const coming = registration?.installing ?? registration?.waiting;
  while (coming && coming.state !== 'activated' && coming.state !== 'redundant') {
    await new Promise((resolve) => coming.addEventListener('statechange', resolve, { once: true }));
  }
}

export function update(): void {
  isUpdating.value = true;
  const reload = (): void => location.reload();
  setTimeout(reload, PATIENCE_MS);
  renewOfflineCopy().then(reload, reload);
}

export async function keepOfflineCopy(): Promise<void> {
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) void lookForRelease();
  });
  if (!import.meta.env.PROD) return;
  try {
    // This page came from the offline copy, which may be old.
    if (navigator.serviceWorker.controller) void lookForRelease();
    registration = await navigator.serviceWorker.register('sw.js');
  } catch {
    // Where the browser refuses, the page only loses its offline copy.
  }
}
