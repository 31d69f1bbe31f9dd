import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { autoplay, played, replay } from './native.ts';
import { expect, Site, test } from './site.ts';

const KEYS = 'wasd'.repeat(5);
const RELEASED = JSON.parse(
  readFileSync(join(import.meta.dirname, 'data/storage-0.1.json'), 'utf8'),
) as Record<string, string>;

async function fillLocalStorage({ page }: Site, values: Record<string, string>): Promise<void> {
  await page.goto('./icon.svg');
  await page.evaluate((entries) => {
    for (const [key, value] of entries) localStorage.setItem(key, value);
  }, Object.entries(values));
}

/** Presses the keys with no pause, and reloads the page before it can do anything else. */
async function rushAndReload({ page }: Site, keys: string): Promise<void> {
  const loaded = page.waitForEvent('load');
  await page.evaluate((letters) => {
    for (const letter of letters)
      dispatchEvent(new KeyboardEvent('keydown', { code: `Key${letter.toUpperCase()}` }));
    location.reload();
  }, keys);
  await loaded;
}

// The file is what the first release of the page left in local storage. It must load in every later one.
test('the games, scores and settings of release 0.1 open whole', async ({ site, page }) => {
  await fillLocalStorage(site, RELEASED);
  await site.open();
  await site.standsAt(played(KEYS, '--seed', '7'));
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  // They have moved to the database, and are read from there after a reload.
  await page.waitForFunction(() => !Object.keys(localStorage).join().includes('game:'));
  await page.reload();
  await site.resume('2×3, 508 points');
  await site.shows('256/134');
  await expect(site.figure('Best, aided')).toHaveText('508');
  expect(replay(await site.saveReplay()).moves).toBe(59);
  await site.resume('8×8, 100 points');
  await site.standsAt(played(KEYS, '--size', '8x8', '--seed', '9'));
  await site.resume('5×5, 92 points');
  await expect(site.figure('Best, aided')).toHaveText('124');
  await site.type('rr');
  await site.standsAt(played(KEYS, '--size', '5x5', '--seed', '8'));

  for (const [size, best] of Object.entries({ '4x4': '84', '5x5': '124', '8x8': '100' })) {
    await site.open(`?size=${size}&seed=1`);
    await expect(site.figure('Best')).toHaveText(best);
  }
  await site.go('Watch');
  await expect(site.button('fast')).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByRole('slider', { name: 'Speed' })).toHaveAttribute(
    'aria-valuetext',
    '30 moves a second',
  );
  await site.go('Assist');
  await site.shows('6420/3100/0000/0001');
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('set-aside');
});

test('two tabs share a game until one starts another, and then each keeps its own', async ({
  site,
  context,
}) => {
  await site.open('?seed=7');
  await site.type('wa');
  const second = new Site(await context.newPage());
  await second.open();
  await second.standsAt(played('wa', '--seed', '7'));
  await second.type('sd');
  await site.standsAt(played('wasd', '--seed', '7'));

  await second.open('?seed=8');
  await second.type(KEYS);
  const other = played(KEYS, '--seed', '8');
  await expect(site.figure('Best')).toHaveText(String(other.score));
  await site.type('w');
  await Promise.all([site.page.reload(), second.page.reload()]);
  await site.standsAt(played('wasdw', '--seed', '7'));
  await second.standsAt(other);
});

const STORAGES = {
  working: (): void => undefined,
  full: (): void => {
    const refuse = (): never => {
      throw new DOMException('The quota is exceeded', 'QuotaExceededError');
    };
    Storage.prototype.setItem = IDBObjectStore.prototype.put = refuse;
  },
  blocked: (): void => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB', 'caches']) {
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      });
    }
  },
};

for (const [state, script] of Object.entries(STORAGES)) {
  test(`with ${state} storage, a reload loses none of 300 quick moves, nor the best score`, async ({
    site,
    page,
  }) => {
    const [keys, game] = ['wasd'.repeat(75), ['--size', '6x6', '--seed', '7']];
    const ending = played(keys, ...game);
    await page.addInitScript(script);
    await site.open('?size=6x6&seed=7');
    await rushAndReload(site, keys);
    await site.standsAt(ending);
    await expect(site.problem).toHaveText(state === 'working' ? [] : [/full or blocked/]);
    await site.type('u');
    await site.standsAt(played(`${keys}u`, ...game));
    await site.type('n');
    await expect(site.figure('Best')).toHaveText(ending.score.toLocaleString('en'));
  });
}

test('a stored game that is cut short is mended, and a damaged one is set aside, each with a message', async ({
  site,
  page,
}) => {
  const key = 'slide2048:game:545837531-794927632';
  // A move is a byte. The last group of four letters holds one, and the group before it three.
  const [short, damaged] = [7, 80].map((letters) => RELEASED[key]?.slice(0, -letters) ?? '');
  await fillLocalStorage(site, { [key]: short ?? '' });
  await site.open();
  await expect(page.locator('.notice')).toContainText('cut short');
  await site.standsAt(played(`${KEYS}uuuu`, '--seed', '7'));
  await fillLocalStorage(site, { 'slide2048:game:other': damaged ?? '' });
  await site.open();
  await expect(site.problem).toContainText('set aside');
  expect(await page.evaluate(() => Object.values<unknown>(localStorage))).toContain(damaged);
});

test('a long game is kept whole', async ({ site, page }) => {
  const file = autoplay('--bot', 'corner', '--size', '14x14', '--seed', '1', '--move-limit', '60000');
  await site.open();
  await site.openFile(file);
  await site.press('Play on');
  await site.standsAt(replay(file));
  await page.reload();
  const saved = await site.saveReplay();
  for (const at of ['0', '60000']) expect(replay(saved, '--at', at)).toEqual(replay(file, '--at', at));
});

test("only the bot's finished games go by themselves, and the rest move to another browser", async ({
  site,
  page,
  browser,
}) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => Promise.resolve(true);
  });
  await site.open('?seed=7');
  await site.type(KEYS);
  await site.open('?size=2x2#watch');
  await page.getByRole('slider', { name: 'Speed' }).press('End');
  for (let game = 0; game < 13; game++) {
    await site.type(game < 12 ? ' ' : 'b');
    if (game === 12) await site.type('wasd'.repeat(30));
    await page.getByRole('heading', { name: 'No move is left' }).waitFor();
    await site.type('n');
  }
  await site.press('Games and files');
  const players = [/This game/, /You · over/, ...Array<RegExp>(10).fill(/The bot · over/), /4×4, 84 points/];
  await expect(site.games).toHaveText(players);
  await expect(page.getByRole('dialog')).toContainText('stay until you delete them');
  const file = await site.download(site.button('Export all'));
  await site.press('Delete 4×4, 84 points');
  await site.close();
  await site.press('Games and files');
  await expect(site.games).toHaveText(players.slice(0, -1));

  const other = new Site(await browser.newPage({ baseURL: page.url() }));
  await other.open();
  for (const outcome of ['12 games imported.', '0 games imported. Here already: 12.']) {
    await other.openFile(file);
    await expect(other.page.locator('.notice')).toHaveText(outcome);
    await other.close();
  }
  await expect(other.figure('Best')).toHaveText('84');
  await other.resume('4×4, 84 points');
  await other.standsAt(played(KEYS, '--seed', '7'));
  await other.page.close();
});
