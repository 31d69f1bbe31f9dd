import { analyze, autoplay, replay, run } from './native.ts';
import { expect, test } from './site.ts';
import type { Site } from './site.ts';

interface Review {
  accuracy: number;
  grades: Record<string, number>;
  worst: { move: number; position: string; grade: string; reason: string }[];
}

/** The hint has the terminal's moves in its order, with its odds and its reasons. */
async function advisesAsTerminal(site: Site, position: string): Promise<void> {
  const { moves } = analyze(position);
  const rows = [...run(['analyze', position]).matchAll(/^(left|right|up|down) +(\S+%)?.*\/.*$/gm)];
  expect(rows).toHaveLength(Object.values(moves).filter(Boolean).length);
  await expect(site.hint.locator('b')).toHaveText(rows.map(([, way = '']) => new RegExp(way, 'i')));
  await expect(site.hint.locator('.reason')).toContainText(
    rows.map(([, way = '']) => moves[way]?.reason ?? ''),
  );
  await expect(site.hint.locator('.odds')).toHaveText(rows.map(([, , odds]) => odds ?? /^[a-z]+$/));
}

for (const position of [
  'a987/3456/2100/1001',
  'edc2/ba92/5321/4110',
  '32/10/01',
  '12345/00000/00100/00000/20000',
]) {
  test(`the hint on ${position} is the terminal's`, async ({ site }) => {
    await site.open(`?from=${position}`);
    await site.button('Hints').click();
    await advisesAsTerminal(site, position);
  });
}

test('a board is tapped in once, and then only each new tile', async ({ site, page }) => {
  await site.open('#assist');
  for (const tile of ['1024', '512', 'Empty', '4', '2']) await site.button(tile).click();
  await site.button('d4, empty').click();
  await site.type('16');
  await site.button('Advise').click();
  const first = 'a902/1000/0000/0004';
  await advisesAsTerminal(site, first);

  const { best, moves } = analyze(first);
  const after = moves[best]?.after ?? '';
  await expect(page.getByRole('heading', { name: `Move ${best}` })).toBeVisible();
  await site.shows(after);
  await site.board.getByRole('button').first().click();
  await advisesAsTerminal(site, after.replace('0', '1'));

  await site.button('Undo').click();
  await site.shows(after);
  await site.hint.getByRole('button', { name: 'Down' }).click();
  await site.button('4').click();
  await site.button('a1, empty').click();
  await page.reload();
  await advisesAsTerminal(site, '2000/0000/a002/1904');
});

test('a pasted board is advised on, and text that is no board changes nothing', async ({
  site,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await site.open('#assist');
  await page.getByLabel('A board as text').fill('2 4 8\n16 7 2');
  await site.button('Use the text').click();
  await expect(site.problem).toContainText('not a power of two');
  await site.shows('0000/0000/0000/0000');
  await site.button('a1, empty').click();
  await page.evaluate(() => navigator.clipboard.writeText('| 2 | 4 | 8 |\n| 16 | 0 | 2 |'));
  await page.keyboard.press('ControlOrMeta+v');
  await advisesAsTerminal(site, '123/401');
});

test("a review has the terminal's grades, and a mistake can be practiced or played on", async ({
  site,
  page,
}) => {
  const file = autoplay('--bot', 'corner', '--seed', '1');
  const expected = JSON.parse(run(['review', file, '--json', '--top', '1000'])) as Review;
  await site.open();
  await site.openFile(file);
  await expect(page.getByRole('heading', { name: 'Accuracy' })).toContainText(
    (100 * expected.accuracy).toFixed(1),
  );
  for (const [grade, count] of Object.entries(expected.grades)) {
    await expect(site.figure(new RegExp(`^${grade}$`, 'i'))).toHaveText(String(count));
  }
  await expect(page.getByRole('img', { name: 'The odds after each move' })).toBeVisible();

  const entry = page.getByRole('list', { name: 'The worst moves' }).getByRole('button').nth(1);
  await entry.click();
  const number = Number(/\d+/.exec(await entry.innerText()));
  const { position = '', reason = '', grade = '' } = expected.worst.find(({ move }) => move === number) ?? {};
  await site.shows(position);
  await expect(page.getByRole('region', { name: 'This move' })).toContainText(`${grade}. ${reason}`, {
    ignoreCase: true,
  });

  await site.button('Practice').click();
  await expect(site.figure('You')).toHaveText('no try yet');
  await site.shows(position);
  await site.go('Review');
  await site.button('Play on').click();
  await site.standsAt(replay(file, '--at', String(number - 1)));
});

test('a game that ends offers its review, which leaves the game as it is', async ({ site, page }) => {
  await site.open('?size=2x2&seed=1');
  await site.type('wasd'.repeat(15));
  const last = await site.position();
  await site.button('Review it').click();
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText('Lost by');
  await page.keyboard.press('Home');
  await expect(page.getByRole('heading', { name: /^Move 1 of/ })).toBeVisible();
  await site.go('Play');
  await site.shows(last);
});

test('a practice counts a win and a try given up, but no try with help', async ({ site, page }) => {
  // The tiles add up to 14, so the goal is 16, which a board this empty cannot miss.
  const position = '3210/0000/0000/0000';
  // That fixes the seed of the tries.
  await page.addInitScript(() => (Math.random = () => 0.5));
  await site.open(`?from=${position}`);
  await site.type('sv');
  await page.getByRole('slider', { name: 'Move' }).press('Home');
  await site.button('Practice').click();
  await expect(site.figure('The bot, strong')).toHaveText(/^(\d+) of \1 \(100%\)$/);
  await site.type('sn');
  await expect(site.figure('You')).toHaveText('0 of 1 (0%)');
  await site.type('sun');
  await site.shows(position);
  await expect(site.figure('You')).toHaveText('0 of 1 (0%)');
  await site.type('wasd'.repeat(12));
  await expect(page.getByRole('alert')).toContainText('You made 16');
  await expect(site.figure('You')).toHaveText('1 of 2 (50%)');
});
