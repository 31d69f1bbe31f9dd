import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Route } from '@playwright/test';
import { serve } from '../scripts/browser.ts';
import { WEB } from '../scripts/cargo.ts';
import { played } from './native.ts';
import { expect, Site, test } from './site.ts';

const DIST = join(WEB, 'dist');
const WEIGHTS = '**/hazard*.zst';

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

test('the game goes on while the weights download, with their progress', async ({ site, page, context }) => {
  const held = new Promise<Route>((resolve) => void context.route(WEIGHTS, resolve));
  await site.open('?seed=7');
  await site.type('i');
  const route = await held;
  await expect(page.getByRole('progressbar', { name: /Downloading the bot, \d\.\d MB/ })).toBeVisible();
  await site.type('wasd');
  await site.standsAt(played('wasd', '--seed', '7'));
  await route.continue();
  await expect(site.hint).toContainText('Odds of 2048');
});

test('a download that fails or is damaged names the cause, and a retry mends it', async ({
  site,
  page,
  context,
}) => {
  const faults: [(route: Route) => Promise<void>, string][] = [
    [(route) => route.abort(), 'no connection'],
    [(route) => route.fulfill({ status: 503 }), 'the server answered 503'],
    [(route) => route.fulfill({ body: 'Sign in to this network' }), 'it is cut short'],
    [
      async (route) => route.fulfill({ body: (await (await route.fetch()).body()).fill(7, 5000, 6000) }),
      'damaged',
    ],
  ];
  await site.open();
  for (const [fault, cause] of faults) {
    await context.route(WEIGHTS, fault, { times: 1 });
    await site.button(fault === faults[0]?.[0] ? 'Hints' : 'Try again').click();
    await expect(page.getByRole('alert')).toContainText(cause);
  }
  await site.button('Try again').click();
  await expect(site.hint).toContainText('Odds of 2048');
});

test('a page whose code does not arrive says so', async ({ page }) => {
  await page.route('**/*.wasm', (route) => route.abort());
  await page.goto('./');
  await expect(page.getByRole('status')).toContainText('could not be downloaded');
});

test('after one visit it works with the server gone, and can be installed', async ({
  playwright,
  launchOptions,
}, info) => {
  // Chromium installs nothing from a private window, which the usual context is.
  const context = await playwright.chromium.launchPersistentContext(info.outputPath('profile'), {
    ...launchOptions,
    serviceWorkers: 'allow',
  });
  const [server, site] = [await serve(), new Site(await context.newPage())];
  await site.page.goto(server.address);
  await site.button('Hints').click();
  await site.hint.waitFor();
  await site.page.waitForFunction(() => navigator.serviceWorker.controller);
  const session = await context.newCDPSession(site.page);
  expect((await session.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);
  await session.send('Network.clearBrowserCache');
  await server.close();

  await site.page.goto(`${server.address}?seed=7`);
  await site.board.waitFor();
  await site.type('wasdi');
  await site.standsAt(played('wasd', '--seed', '7'));
  await expect(site.hint).toContainText('Odds of 2048');
  await context.close();
});
