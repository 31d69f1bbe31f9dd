import { played } from './native.ts';
import { expect, test } from './site.ts';

const KEYS = 'wasd'.repeat(8);

for (const size of ['4x4', '2x7', '16x16']) {
  test(`a seed and the same keys give the terminal's game on ${size}`, async ({ site }) => {
    await site.open(`?size=${size}&seed=18446744073709551615`);
    await site.type(KEYS);
    await site.standsAt(played(KEYS, '--size', size, '--seed', '18446744073709551615'));
  });
}

test('the arrows move, and undo and redo bring back the same boards', async ({ site, page }) => {
  await site.open('?seed=7');
  for (const key of ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
  await site.standsAt(played('wasd', '--seed', '7'));
  await site.button('Undo').click();
  await site.standsAt(played('was', '--seed', '7'));
  await site.type('r');
  await site.standsAt(played('wasd', '--seed', '7'));
});

test.describe('on a phone', () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

  test('each swipe makes one move, and a tap none', async ({ site, page, context }) => {
    await site.open('?seed=7');
    const touch = await context.newCDPSession(page);
    const swipes = [
      [0, -1],
      [-1, 0],
      [0, 0],
      [0, 1],
      [1, 0],
    ] as const;
    for (const [x, y] of swipes) {
      for (const step of [0, 30, 60, 90]) {
        const touchPoints = [{ x: 180 + x * step, y: 280 + y * step }];
        await touch.send('Input.dispatchTouchEvent', {
          type: step ? 'touchMove' : 'touchStart',
          touchPoints,
        });
      }
      await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await site.standsAt(played('wasd', '--seed', '7'));
  });
});

test('tiles slide from where they were, unless motion is reduced', async ({ site, page }) => {
  await site.open('?from=0011/0002/0000/0000');
  await site.type('a');
  const slider = site.board.locator('.slides');
  await expect(slider).toHaveText('4');
  await expect(slider).toHaveCSS('--x', '3');
  await expect(slider).toHaveCSS('animation-name', 'slide');
  await expect(site.board.locator('.vanishes')).toHaveText(['2', '2']);
  await expect(site.board.locator('.merges')).toHaveText('4');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(slider).toHaveCSS('animation-name', 'none');
  await expect(site.board.locator('.tile:visible')).toHaveCount(3);
});

test('a win is shown once, and play goes on', async ({ site, page }) => {
  await site.open('?from=aa00/0000/0000/0000&seed=1');
  await site.type('a');
  await expect(page.getByRole('alert')).toContainText('You made 2048');
  await site.type('s');
  await site.standsAt(played('as', '--from', 'aa00/0000/0000/0000', '--seed', '1'));
  await page.reload();
  await site.board.waitFor();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a new game of any size leaves the old one to come back to', async ({ site, page }) => {
  await site.open('?seed=7');
  await site.type(KEYS);
  await site.button(/change the board/).click();
  await page.getByLabel('Rows').selectOption('3');
  await page.getByLabel('Columns').selectOption('16');
  await site.button('Start 3×16').click();
  await expect(site.board.getByRole('gridcell')).toHaveCount(48);
  await site.button('Games and files').click();
  await site.button(/^4×4/).click();
  await site.standsAt(played(KEYS, '--seed', '7'));
});

test('the theme follows the system until it is switched, and is then remembered', async ({ site, page }) => {
  const [light, dark] = ['rgb(243, 246, 251)', 'rgb(14, 20, 36)'];
  await page.emulateMedia({ colorScheme: 'dark' });
  await site.open();
  await expect(page.locator('html')).toHaveCSS('background-color', dark);
  await site.button('Light or dark').click();
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('background-color', light);
});
