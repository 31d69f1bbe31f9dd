import { AxeBuilder } from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { autoplay, played, run } from './native.ts';
import { expect, test } from './site.ts';
import type { Site } from './site.ts';

const WINDOWS = [
  [390, 720],
  [720, 390],
  [640, 360],
  [375, 553],
  [1280, 800],
  [360, 640],
] as const;

/** What is wrong with the layout. It runs in the page. */
function layoutFaults(): string[] {
  const all = (selector: string): Element[] => [...document.querySelectorAll(selector)];
  const { top: tabs = 0, width = 0 } = document.querySelector('nav')?.getBoundingClientRect() ?? {};
  const bottom = width === innerWidth ? tabs : innerHeight;
  scrollTo(0, 0);
  const wide = all('html, .panel, .page, dialog, .tool, .move').filter(
    (box) => box.scrollWidth > box.clientWidth,
  );
  const hidden = all(
    '.status, main .fitted, .line, .toolbar, .verdict, .banner, .controls, .figures, .palette',
  ).filter(
    (box) => box.getBoundingClientRect().bottom > (box.closest('dialog') ? innerHeight : bottom) + 0.5,
  );
  // Where the window is high enough, a square board fills the width of an upright phone.
  const narrow = all('main .fitted').filter(
    (box) => innerWidth < 400 && innerHeight >= 640 && box.clientWidth < innerWidth - 16,
  );
  return Object.entries({ wide, hidden, narrow }).flatMap(([fault, boxes]) =>
    boxes.map((box) => `${fault}: ${box.outerHTML.slice(0, 60)}`),
  );
}

/** The screen fits each window, and axe finds nothing serious on a phone, or on a desktop in the dark. */
async function check({ page }: Site, screen: string, axe?: 'phone' | 'desktop'): Promise<void> {
  for (const [width, height] of WINDOWS) {
    await page.setViewportSize({ width, height });
    expect.soft(await page.evaluate(layoutFaults), `${screen} at ${width}x${height}`).toEqual([]);
  }
  if (!axe) return;
  await page.emulateMedia({ colorScheme: axe === 'phone' ? 'light' : 'dark' });
  if (axe === 'desktop') await page.setViewportSize({ width: 1280, height: 800 });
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

test('every screen shows its board, its verdict and its buttons with no scrolling, and passes axe', async ({
  site,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await site.open('?from=hgfe/abcd/9876/2345');
  await check(site, 'a game that is over', 'desktop');
  await site.open('?from=ba91/5781/4675/1222');
  await site.type('i');
  await expect(site.firstHint).toContainText('by strong');
  await check(site, 'hints', 'phone');
  await site.go('Watch');
  await check(site, 'watch', 'phone');
  await site.go('Assist');
  await site.type('8');
  await check(site, 'the editor', 'phone');
  await site.press('Advise');
  await site.hint.waitFor();
  await check(site, 'assist', 'desktop');
  await site.go('Review');
  await check(site, 'the choice of a review');
  await site.openFile(autoplay('--bot', 'corner', '--seed', '1'));
  await page.getByRole('region', { name: 'Summary' }).waitFor();
  await check(site, 'review', 'phone');
  await check(site, 'review', 'desktop');
  await site.press('Why');
  await check(site, 'a line', 'phone');
  await site.close();
  await site.go('Practice');
  await check(site, 'drills', 'phone');
  await site.press(/^Finish/);
  await site.type('s');
  await page.getByText('last move: down').waitFor();
  await check(site, 'practice', 'phone');
  await site.go('Play');
  for (const name of ['Games and files', 'Share', 'Help', /change the board/]) {
    await site.press(name);
    await check(site, String(name), 'phone');
    await site.close();
  }
  await site.open('?size=16x16');
  await site.open('?size=17x17');
  await check(site, 'the largest board, with a notice');
});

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
  await site.type('2 4 8 16 1024s8d');
  await site.shows('1234/a000/3000/0000');
  await press(site.button('Advise'));
  await site.hint.waitFor();
  const before = await site.position();
  await press(site.board.getByRole('button').first());
  await expect(site.board).not.toHaveAttribute('data-position', before);
  await expect(site.board.getByRole('button').first()).toBeFocused();
});
