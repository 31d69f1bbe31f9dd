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
  for (const [place, [, way = '', odds]] of rows.entries()) {
    const move = site.hint.locator(`[data-place="${place}"]`);
    await expect(move.locator('b')).toHaveText(way, { ignoreCase: true });
    await expect(move.locator('.reason')).toContainText(moves[way]?.reason ?? '');
    await expect(move.locator('.odds')).toHaveText(odds ?? /^[a-z]+$/);
  }
}

for (const position of [
  'a987/3456/2100/1001',
  'edc2/ba92/5321/4110',
  '32/10/01',
  '12345/00000/00100/00000/20000',
]) {
  test(`the hint on ${position} is the terminal's`, async ({ site }) => {
    await site.open(`?from=${position}`);
    await site.press('Hints');
    await advisesAsTerminal(site, position);
  });
}

test('a board is tapped in once, and then only each new tile', async ({ site, page }) => {
  await site.open('#assist');
  for (const tile of ['1024', '512', 'Empty', '4', '2']) await site.press(tile);
  await site.press('d4, empty');
  await site.type('16');
  await site.press('Advise');
  const first = 'a902/1000/0000/0004';
  await advisesAsTerminal(site, first);

  const { best, moves } = analyze(first);
  const after = moves[best]?.after ?? '';
  await expect(page.getByRole('heading', { name: `Move ${best}` })).toBeVisible();
  await site.shows(after);
  await site.board.getByRole('button').first().click();
  await advisesAsTerminal(site, after.replace('0', '1'));

  await site.press('Undo');
  await site.shows(after);
  await site.hint.getByRole('button', { name: 'Down' }).click();
  await site.press('4');
  await site.press('a1, empty');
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
  await site.press('Advise');
  await expect(site.problem).toContainText('not a power of two');
  await site.shows('0000/0000/0000/0000');
  await site.press('a1, empty');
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

  await site.press('Practice');
  await expect(page.getByText('You: no try yet')).toBeVisible();
  await site.shows(position);
  await site.go('Review');
  await site.press('Play on');
  await site.standsAt(replay(file, '--at', String(number - 1)));
});

test('a game that ends offers its review, which leaves the game as it is', async ({ site, page }) => {
  await site.open('?size=2x2&seed=1');
  await site.type('wasd'.repeat(15));
  const last = await site.position();
  await site.press('Review');
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText('Lost by');
  await page.keyboard.press('Home');
  await expect(page.getByRole('heading', { name: /^Move 1 of/ })).toBeVisible();
  await site.go('Play');
  await site.shows(last);
});
