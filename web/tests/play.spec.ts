import { played } from './native.ts';
import { expect, test } from './site.ts';

const KEYS = 'wasd'.repeat(8);

test("a seed and the same keys give the terminal's game on any board", async ({ site }) => {
  for (const size of ['4x4', '2x7', '16x16']) {
    await site.open(`?size=${size}&seed=18446744073709551615`);
    await site.type(KEYS);
    await site.standsAt(played(KEYS, '--size', size, '--seed', '18446744073709551615'));
  }
});

test('the arrows move, and undo and redo bring back the same boards', async ({ site, page }) => {
  await site.open('?seed=7');
  for (const key of ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
  await site.standsAt(played('wasd', '--seed', '7'));
  await site.press('Undo');
  await site.standsAt(played('was', '--seed', '7'));
  await site.type('r');
  await site.standsAt(played('wasd', '--seed', '7'));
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

test('a win is shown once, also when it ends the game', async ({ site, page }) => {
  await site.open('?from=aa00/0000/0000/0000&seed=1');
  await site.type('a');
  await expect(page.getByRole('alert')).toContainText('You made 2048');
  await site.type('s');
  await site.standsAt(played('as', '--from', 'aa00/0000/0000/0000', '--seed', '1'));
  await page.reload();
  await site.board.waitFor();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await site.open('?from=aa34/5656/3434/5656');
  await site.type('a');
  await expect(page.getByRole('alert')).toContainText(/No move is left.*made 2048/);
});

test('each board goes on with its own game', async ({ site, page }) => {
  await site.open('?seed=7');
  await site.type(KEYS);
  await site.press(/change the board/);
  await page.getByLabel('Rows').selectOption('3');
  await page.getByLabel('Columns').selectOption('16');
  await site.press('Play 3×16');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(site.board.getByRole('gridcell')).toHaveCount(48);
  await site.type('as');
  const wide = await site.position();
  await site.press(/change the board/);
  await site.press('4×4');
  await site.standsAt(played(KEYS, '--seed', '7'));
  await site.open('?size=3x16');
  await site.shows(wide);
});

test('another chance of a 4 has the tiles of the terminal, and its own game and best score', async ({
  site,
  page,
}) => {
  await site.open('?seed=7&fours=0.5');
  await site.type(KEYS);
  await site.standsAt(played(KEYS, '--seed', '7', '--fours', '0.5'));
  await site.press(/50% fours, change the board/);
  await site.press('Back to 10% fours');
  await expect(page.locator('#best')).toHaveText('0');
  await site.open('?fours=0.5');
  await site.standsAt(played(KEYS, '--seed', '7', '--fours', '0.5'));
  await site.open('?fours=2');
  await expect(page.getByText(/from 0 to 1/).first()).toBeVisible();
});

test('a hint expects the chance of a 4 that the game has', async ({ site, page }) => {
  await site.open('?from=02/13&fours=0.7');
  await site.press('Hints');
  await expect(page.getByText('70.00%').first()).toBeVisible();
});

test('the theme follows the system until it is switched, and is then remembered', async ({ site, page }) => {
  const [light, dark] = ['rgb(243, 246, 251)', 'rgb(14, 20, 36)'];
  await page.emulateMedia({ colorScheme: 'dark' });
  await site.open();
  await expect(page.locator('html')).toHaveCSS('background-color', dark);
  await site.press('Light or dark');
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('background-color', light);
});
