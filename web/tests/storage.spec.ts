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

test('a damaged save is set aside unchanged, with a message', async ({ site, page }) => {
  await site.open('?seed=7');
  await site.type(KEYS);
  const damaged = await page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.includes('game:')) ?? '';
    localStorage.setItem(key, localStorage.getItem(key)?.slice(0, -8) ?? '');
    return localStorage.getItem(key);
  });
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
