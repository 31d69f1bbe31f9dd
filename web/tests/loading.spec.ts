import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Route } from '@playwright/test';
import { serve, wholeBrowser } from '../scripts/browser.ts';
import { WEB } from '../scripts/cargo.ts';
import { NEEDS } from '../src/wasm/needs.ts';
import { played } from './native.ts';
import { expect, saveData, Site, test } from './site.ts';

const DIST = join(WEB, 'dist');
/** One of the files that 4x4 needs. */
const WEIGHTS = `**/${NEEDS['4x4']?.[0] ?? ''}*.zst`;

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

test('the board is playable after at most 500 KB, with no bot fetched', async ({
  site,
  context,
  baseURL,
}) => {
  const fetched = new Set<string>();
  context.on('request', (request) =>
    fetched.add(
      request
        .url()
        .slice(baseURL?.length)
        .replace(/^(\?.*)?$/, 'index.html'),
    ),
  );
  await site.open('?seed=7');
  await site.type('wasd');
  await site.standsAt(played('wasd', '--seed', '7'));
  const bytes = sum([...fetched].map((file) => gzipSync(readFileSync(join(DIST, file))).length));
  console.log(`playable after ${bytes} bytes with gzip`);
  expect(bytes).toBeLessThanOrEqual(500_000);
  expect([...fetched].filter((file) => /engine|zst/.test(file))).toEqual([]);
});

test('all code together is within 1 MB, compressed', () => {
  const code = readdirSync(DIST, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.(html|css|js|wasm)$/.test(file),
  );
  const bytes = sum(code.map((file) => gzipSync(readFileSync(join(DIST, file))).length));
  console.log(`all code is ${bytes} bytes`);
  expect(code.filter((file) => file.endsWith('.wasm'))).toHaveLength(2);
  expect(bytes).toBeLessThanOrEqual(1_000_000);
});

test('a simpler bot answers while a download stalls, fails or is damaged, and a retry mends it', async ({
  site,
  page,
  context,
}) => {
  const faults: [(route: Route) => Promise<void>, string][] = [
    [(route) => route.abort(), 'there is no connection'],
    [(route) => route.fulfill({ status: 503 }), 'the site could not send it'],
    [(route) => route.fulfill({ body: 'Sign in to this network' }), 'it came damaged'],
    [(route) => route.abort(), 'there is no connection'],
    [
      async (route) => route.fulfill({ body: (await (await route.fetch()).body()).fill(7, 5000, 6000) }),
      'it came damaged',
    ],
  ];
  await page.clock.install();
  await context.route(WEIGHTS, () => undefined, { times: 1 });
  await site.open('?seed=7');
  await site.type('i');
  await expect(page.getByRole('progressbar', { name: /full one downloads, \d\.\d MB/ })).toBeVisible();
  await site.type('wasd');
  await site.standsAt(played('wasd', '--seed', '7'));
  await expect(site.firstHint).toContainText('by a simpler bot');
  await page.clock.fastForward(60_000);
  await expect(page.getByRole('alert')).toContainText('the connection has stalled');
  for (const [fault, cause] of faults) {
    await context.route(WEIGHTS, fault, { times: 1 });
    await site.press('Try again');
    await expect(page.getByRole('alert')).toContainText(cause);
  }
  await expect(site.firstHint).toContainText('by a simpler bot');
  await site.press('Try again');
  await expect(site.firstHint).toContainText('by strong');
});

test('code that does not arrive is named, and a hint that never came is no aid', async ({
  site,
  page,
  context,
  browser,
}) => {
  await context.route('**/engine*.wasm', (route) => route.abort(), { times: 1 });
  await site.open('?size=6x6');
  await site.type('i');
  await expect(page.getByRole('alert')).toHaveText('The bot could not be downloaded.');
  await expect(site.figure('Best')).toBeVisible();
  await site.press('Try again');
  await expect(site.figure('Best, aided')).toBeVisible();

  const other = await browser.newPage();
  await other.route('**/*.wasm', (route) => route.abort());
  await other.goto(page.url());
  await expect(other.getByRole('status')).toContainText('The game could not be downloaded');
  await other.close();
});

/** Gives the weights and the scripts other names, as a new release does. */
function deployAnew(folder: string): void {
  const renamed = (text: string): string =>
    text.replace(/(safetensors|index|worker)-[\w-]{8}\./g, '$1-new_name.');
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const path = join(folder, file);
    if (/\.(js|html)$/.test(file)) {
      writeFileSync(path, renamed(readFileSync(path, 'utf8')).replace(/revision:"/g, 'revision:"new'));
    }
    renameSync(path, join(folder, renamed(file)));
  }
}

test('it installs, offers a new release to an open tab, and after that one visit works offline', async ({
  playwright,
  launchOptions,
}, info) => {
  // Chromium installs nothing from its shell, nor from a private window, which the usual context is.
  const context = await playwright.chromium.launchPersistentContext(info.outputPath('profile'), {
    ...launchOptions,
    executablePath: wholeBrowser,
    serviceWorkers: 'allow',
  });
  const [folder, site] = [info.outputPath('site'), new Site(await context.newPage())];
  cpSync(DIST, folder, { recursive: true });
  const [server, { page }] = [await serve(folder), site];
  const savingData = await page.addInitScript(saveData);
  await page.goto(`${server.address}?seed=7`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const session = await context.newCDPSession(page);
  expect((await session.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);
  await site.type('wasd');

  deployAnew(folder);
  await site.type('i');
  await savingData.dispose();
  await page.locator('.notice').getByRole('button', { name: 'Update' }).click();
  await expect(page.locator('script[src*=new_name]')).toHaveCount(1);
  await site.standsAt(played('wasd', '--seed', '7'));

  const weights = readdirSync(join(folder, 'assets')).filter((file) => file.endsWith('.zst'));
  const kept = async (): Promise<number> => {
    const name = (await caches.keys()).find((key) => key.includes('files')) ?? '';
    return (await (await caches.open(name)).keys()).filter(({ url }) => url.includes('new_name')).length;
  };
  await expect.poll(() => page.evaluate(kept)).toBe(weights.length);
  await session.send('Network.clearBrowserCache');
  await server.close();
  for (const size of ['4x4', '5x5', '3x4']) {
    await page.goto(`${server.address}?size=${size}`);
    await site.press('Hints');
    await expect(site.firstHint).toContainText('by strong');
  }
  await context.close();
});
