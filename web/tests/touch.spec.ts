import type { CDPSession, Locator } from '@playwright/test';
import { played } from './native.ts';
import { expect, moveIn, test } from './site.ts';

test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

async function middleOf(control: Locator): Promise<[number, number]> {
  await control.waitFor();
  const { x = 0, y = 0, width = 0, height = 0 } = (await control.boundingBox()) ?? {};
  return [x + width / 2, y + height / 2];
}

async function drag(
  touch: CDPSession,
  [x, y]: [number, number],
  across: number,
  down: number,
): Promise<void> {
  for (const step of [0, 1 / 3, 2 / 3, 1]) {
    const touchPoints = [{ x: x + across * step, y: y + down * step }];
    await touch.send('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints });
  }
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test('a swipe on the board makes one move, and a tap or a scroll beside it none', async ({
  site,
  page,
  context,
}) => {
  await site.open('?size=6x3&seed=7');
  const [touch, middle] = [await context.newCDPSession(page), await middleOf(site.board)];
  for (const [across = 0, down = 0] of [
    [0, -90],
    [-90, 0],
    [0, 0],
    [0, 90],
    [90, 0],
  ]) {
    await drag(touch, [30, middle[1]], 0, -90);
    await drag(touch, middle, across, down);
  }
  await site.standsAt(played('wasd', '--size', '6x3', '--seed', '7'));
});

test('a double tap does one thing, unless its control is made to repeat', async ({ site, page }) => {
  const twice = async (control: Locator): Promise<void> => {
    const [x, y] = await middleOf(control);
    // The pause lets the page draw what the first tap brings, as a finger does.
    await page.mouse.click(x, y, { clickCount: 1, delay: 30 });
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.waitForTimeout(450);
  };
  const [keys, game] = ['wasd'.repeat(15), ['--size', '2x2', '--seed', '1']];
  await site.open('?size=2x2&seed=1#watch');
  // Hints is where Take over was.
  await twice(site.button('Take over'));
  await expect(site.button('Hints')).toHaveAttribute('aria-pressed', 'false');

  const place = await site.button('Undo').boundingBox();
  await site.type(keys);
  await page.getByRole('heading', { name: 'No move is left' }).waitFor();
  expect(await site.button('Undo').boundingBox()).toEqual(place);
  await twice(site.button('Undo'));
  await site.standsAt(played(`${keys}uu`, ...game));

  await site.button(/change the board/).tap();
  await page.goBack();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await site.standsAt(played(`${keys}uu`, ...game));
});

test('Assist stays in step through a double tap, a slip, an undo and a reload', async ({
  site,
  page,
  context,
}) => {
  const [position, after] = ['9870/1200/0000/0000', '0000/0000/9800/1270'];
  await site.open('#assist');
  await page.getByLabel('A board as text').fill(position);
  await site.press('Advise');
  await moveIn(site.hint, 'down').tap();
  await expect(page.getByRole('heading', { name: 'You moved down' })).toBeVisible();
  await site.shows(after);
  await drag(await context.newCDPSession(page), await middleOf(site.board), 30, 30);
  await site.shows(after);

  await site.button('b2, empty').dblclick({ delay: 150 });
  await site.hint.waitFor();
  await site.press('Undo');
  await site.shows(after);
  await page.reload();
  await site.hint.waitFor();
  await site.shows(after);
});
