// The browser and the server that the tests and the scripts use.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';
import type { Browser } from '@playwright/test';
import { preview } from 'vite';
import { WEB } from './cargo.ts';

const folders = (process.env.PATH ?? '').split(delimiter);

function onPath(...names: string[]): string | undefined {
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `CHROMIUM`, or one on the path, or else the one that `npx playwright install chromium` fetches. */
export const wholeBrowser = process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');

export const launchOptions = {
  // The shell draws no window around each page, which saves two fifths of a test's time.
  executablePath: process.env.CHROMIUM ?? onPath('chromium-headless-shell') ?? wholeBrowser,
  // Playwright turns these off, and so hides faults that a visitor would meet.
  ignoreDefaultArgs: ['--disable-ipc-flooding-protection', '--disable-back-forward-cache'],
};

/** Serves the built site on a free port, from a sub-path and with no special headers. */
export async function serve(outDir = 'dist'): Promise<{ address: string; close: () => Promise<void> }> {
  const server = await preview({
    root: WEB,
    configFile: false,
    appType: 'mpa',
    build: { outDir },
    base: '/any/sub-path/',
    preview: { port: 0, host: '127.0.0.1' },
  });
  return { address: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}

export async function withSite(use: (browser: Browser, address: string) => Promise<void>): Promise<void> {
  const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
  try {
    await use(browser, site.address);
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
