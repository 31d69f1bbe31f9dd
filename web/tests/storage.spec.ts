import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { autoplay, played, replay } from './native.ts';
import { expect, Site, test } from './site.ts';

const KEYS = 'wasd'.repeat(5);

test('a reload keeps the game with its undo, and a new game keeps the best score', async ({ site, page }) => {
  const ending = played(KEYS, '--seed', '7');
  await site.open('?seed=7');
  await site.type(KEYS);
  await page.reload();
  await site.standsAt(ending);
  await site.type('u');
  await site.standsAt(played(`${KEYS}u`, '--seed', '7'));
  await site.type('asdwasdwasdw');
  await expect(site.figure('Best, aided')).toBeVisible();
  await site.type('n');
  await expect(site.figure('Best')).toHaveText(String(ending.score));
});

test("a bot has a best score of its own, so it never replaces a person's", async ({ site, page }) => {
  const [unaided, aided] = [played('wasdwasd', '--seed', '7'), played(KEYS, '--seed', '7')];
  const expectOwnBests = async (): Promise<void> => {
    await site.open('?seed=8');
    await expect(site.figure('Best')).toHaveText(String(unaided.score));
    await site.type('wu');
    await expect(site.figure('Best, aided')).toHaveText(String(aided.score));
  };
  await site.open('?seed=7');
  await site.type(`wasdwasdur${KEYS.slice(8)}`);
  await site.standsAt(aided);
  await site.button('Let the bot play').click();
  await expect
    .poll(async () => Number((await site.score.innerText()).replaceAll(',', '')))
    .toBeGreaterThan(aided.score);
  await site.button('Take over').click();
  // The game stays the bot's when a person plays on, and through a reload and a replay.
  await page.reload();
  await site.type(KEYS);
  const file = await site.saveReplay();
  await expect(site.figure('Best, bot')).toHaveText(String(replay(file).score));
  await expectOwnBests();

  await site.openFile(file);
  await site.button('Play on').click();
  await site.standsAt(replay(file));
  await expect(site.figure('Best, bot')).toHaveText(String(replay(file).score));
  await expectOwnBests();
});

// The file is what the first release of the page left in local storage. It must load in every later one.
test('the games, scores and settings of release 0.1 open whole', async ({ site, page }) => {
  const stored = readFileSync(join(import.meta.dirname, 'data/storage-0.1.json'), 'utf8');
  await page.goto('./icon.svg');
  await page.evaluate((text) => {
    for (const [key, value] of Object.entries(JSON.parse(text) as Record<string, string>))
      localStorage.setItem(key, value);
  }, stored);
  await site.open();
  await site.standsAt(played(KEYS, '--seed', '7'));
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  const resume = async (name: string): Promise<void> => {
    await site.button('Games and files').click();
    await expect(page.getByRole('list', { name: 'Your games' }).getByRole('listitem')).toHaveCount(4);
    await site.button(new RegExp(name)).click();
  };
  await resume('2×3, 508 points');
  await site.shows('256/134');
  await expect(site.figure('Best, aided')).toHaveText('508');
  expect(replay(await site.saveReplay()).moves).toBe(59);
  await resume('8×8, 100 points');
  await site.standsAt(played(KEYS, '--size', '8x8', '--seed', '9'));
  await resume('5×5, 92 points');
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

const REFUSALS = {
  full: (): void => {
    for (let [length, key] = [1 << 20, 0]; length >= 1; key++) {
      try {
        localStorage.setItem(`filler ${key}`, 'x'.repeat(length));
      } catch {
        length >>= 1;
      }
    }
  },
  blocked: (): void => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      });
    }
  },
};

for (const [state, refuse] of Object.entries(REFUSALS)) {
  test(`with ${state} storage it says so, and the game and the best score survive a reload`, async ({
    site,
    page,
  }) => {
    const ending = played(KEYS, '--seed', '7');
    await page.addInitScript(refuse);
    await site.open('?seed=7');
    await expect(site.problem).toContainText('full or blocked');
    await site.type(KEYS);
    await site.go('Watch');
    await page.reload();
    await site.standsAt(ending);
    await site.type('n');
    await expect(site.score).toHaveText('0');
    await expect(site.figure('Best')).toHaveText(String(ending.score));
  });
}

/** Takes letters off the end of the one stored game, and gives what is left. */
function cutSave(page: Page, letters: number): Promise<string | null> {
  return page.evaluate((count) => {
    const key = Object.keys(localStorage).find((name) => name.includes('game:')) ?? '';
    localStorage.setItem(key, localStorage.getItem(key)?.slice(0, -count) ?? '');
    return localStorage.getItem(key);
  }, letters);
}

test('a save that is cut short goes on from its last whole move, with a message', async ({ site, page }) => {
  await site.open('?seed=7');
  await site.type(KEYS);
  // A move is a byte. The last group of four letters holds one, and the group before it three.
  await cutSave(page, 7);
  await page.reload();
  await expect(page.locator('.notice')).toContainText('cut short');
  await site.standsAt(played(`${KEYS}uuuu`, '--seed', '7'));
});

test('a damaged save is set aside unchanged, with a message', async ({ site, page }) => {
  await site.open('?seed=7');
  await site.type(KEYS);
  const damaged = await cutSave(page, 80);
  await page.reload();
  await expect(site.problem).toContainText('the save is cut short');
  await expect(site.score).toHaveText('0');
  expect(await page.evaluate(() => Object.values<unknown>(localStorage))).toContain(damaged);
});

test('a game too long to store whole keeps its end, and can still be undone', async ({ site, page }) => {
  const file = autoplay('--bot', 'corner', '--size', '14x14', '--seed', '1', '--move-limit', '70000');
  await site.open();
  await site.openFile(file);
  await site.button('Play on').click();
  await site.standsAt(replay(file));
  await page.reload();
  await site.standsAt(replay(file));
  await site.type('u');
  await site.standsAt(replay(file, '--at', '69999'));
  expect(replay(await site.saveReplay()).position).toBe(await site.position());
});
