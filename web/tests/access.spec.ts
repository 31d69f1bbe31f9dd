import { AxeBuilder } from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { autoplay, played, run } from './native.ts';
import { expect, test } from './site.ts';
import type { Site } from './site.ts';

/** Nothing is wider than the window, the board is whole in it, and axe finds nothing serious. */
async function check(site: Site, screen: string): Promise<void> {
  const { page } = site;
  const spilling = await page.evaluate(() =>
    [...document.querySelectorAll('html, .panel, .page, dialog')]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => box.outerHTML.slice(0, 40)),
  );
  expect(spilling, screen).toEqual([]);
  if (await site.board.count()) {
    await page.evaluate(() => scrollTo(0, 0));
    await expect(site.board, screen).toBeInViewport({ ratio: 0.999 });
  }
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .setLegacyMode()
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect
    .soft(
      serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join()}`),
      screen,
    )
    .toEqual([]);
}

const WINDOWS = [
  [360, 640, 'light'],
  [640, 360, 'dark'],
  [1600, 900, 'dark'],
] as const;

for (const [width, height, colorScheme] of WINDOWS) {
  test(`every screen fits ${width}x${height} and passes axe, ${colorScheme}`, async ({ site, page }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await site.open('?from=hgfe/abcd/9876/2345');
    await check(site, 'a game that is over');
    await site.open('?from=a987/3456/2100/1001');
    await site.type('i');
    await site.hint.waitFor();
    await check(site, 'hints');
    await site.go('Watch');
    await check(site, 'watch');
    await site.go('Assist');
    await site.type('8');
    await check(site, 'the editor');
    await site.button('Advise').click();
    await site.hint.waitFor();
    await check(site, 'assist');
    await site.go('Review');
    await check(site, 'the choice of a review');
    await site.openFile(autoplay('--bot', 'corner', '--seed', '1'));
    await page.getByRole('region', { name: 'Summary' }).waitFor();
    await check(site, 'review');
    await site.go('Practice');
    await check(site, 'drills');
    await site.button(/^Crowded/).click();
    await check(site, 'practice');
    await site.go('Play');
    for (const name of ['Games and files', 'Share', 'Help', /change the board/]) {
      await site.button(name).click();
      await check(site, String(name));
      await page.keyboard.press('Escape');
    }
    await site.open('?size=16x16');
    await site.open('?size=17x17');
    await check(site, 'the largest board, with a notice');
  });
}

test("a screen reader is told each move in the terminal's words, and can read the board", async ({
  site,
  page,
}) => {
  const spoken = run(['--plain', '--from', '1123/4567', '--max', '256', '--seed', '1'], 'left\n');
  await site.open('?from=1123/4567&seed=1');
  await expect(site.board).toMatchAriaSnapshot(`
    - grid "2×4 board":
      - row "2 2 4 8"
      - row "16 32 64 128"
  `);
  await site.button('Move left').press('Enter');
  const narration = page.locator('#narration[aria-live]');
  await expect(narration).toHaveText(`${String(/Moved left.*/.exec(spoken))} Score 4.`);
  await site.type('p');
  await expect(narration).toContainText('Row 2: 16, 32, 64, 128');
  await site.type('i');
  await expect(page.locator('[aria-live]', { hasText: /^Best is (left|right|up|down)/ })).toHaveCount(1);
});

test('the keyboard alone plays, uses a dialog, and follows a game played elsewhere', async ({
  site,
  page,
}) => {
  const { keyboard } = page;
  const press = async (control: Locator): Promise<void> => {
    await control.waitFor();
    for (
      let tabs = 0;
      tabs < 80 && !(await control.evaluate((own) => own === document.activeElement));
      tabs++
    )
      await keyboard.press('Tab');
    await expect(control).toBeFocused();
    await keyboard.press('Enter');
  };
  await site.open('?seed=7');
  await press(site.button('Help'));
  await site.type('wasd');
  await keyboard.press('Escape');
  await expect(site.button('Help')).toBeFocused();
  await site.type('sa');
  await site.standsAt(played('sa', '--seed', '7'));

  await press(page.getByRole('link', { name: 'Assist' }));
  await site.button('Advise').waitFor();
  await site.type('1024d2s8');
  await site.shows('a100/0300/0000/0000');
  await press(site.button('Advise'));
  await site.hint.waitFor();
  const before = await site.position();
  await press(site.board.getByRole('button').first());
  await expect(site.board).not.toHaveAttribute('data-position', before);
  await expect(site.board.getByRole('button').first()).toBeFocused();
});
