import { analyze, autoplay, replay, run } from './native.ts';
import type { Analysis } from './native.ts';
import { expect, moveIn, test } from './site.ts';
import type { Site } from './site.ts';

interface Review {
  accuracy: number;
  grades: Record<string, number>;
  worst: {
    move: number;
    position: string;
    played: string;
    best: string;
    grade: string;
    reason: string;
    line: { tile: number; cell: string }[] | null;
  }[];
}

/** Once it has settled, the hint has the terminal's best move, figures and reasons. */
async function advisesAsTerminal(site: Site, { best, moves }: Analysis): Promise<void> {
  await expect(site.hint.locator('[data-place="0"] b')).toHaveText(best, { ignoreCase: true });
  for (const [way, move] of Object.entries(moves)) {
    const shown = moveIn(site.hint, way);
    if (!move) await expect(shown).toBeDisabled();
    else {
      await expect(shown).toContainText(move.reason);
      const percent = Number(/[\d.]+/.exec(await shown.locator('.odds').innerText()));
      expect(Math.abs(percent - 100 * move.figure)).toBeLessThanOrEqual(0.1001);
    }
  }
}

test("a hint narrows to the terminal's", async ({ site }) => {
  for (const position of ['ba91/5781/4675/1222', '32/10/01']) {
    await site.open(`?from=${position}`);
    await site.press('Hints');
    await expect(site.hint).toContainText('by strong');
    await advisesAsTerminal(site, analyze(position));
  }
});

test('a board is tapped in or pasted once, and then only each new tile', async ({ site, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await site.open('#assist');
  await page.getByLabel('A board as text').fill('2 4 8\n16 7 2');
  await site.press('Advise');
  await expect(site.problem).toContainText('not a power of two');
  for (const tile of ['1024', '512', 'Empty', '4', '2']) await site.press(tile);
  await site.button('d4, empty').click();
  await site.type('16');
  await site.press('Advise');
  await moveIn(site.hint, 'down').click();
  await site.shows('0000/0000/a002/1904');
  await site.press('4');
  await site.press('a1, empty');
  await page.reload();
  await site.press('Edit');
  await site.shows('2000/0000/a002/1904');

  await page.evaluate(() => navigator.clipboard.writeText('| 2 | 4 | 8 |\n| 16 | 0 | 2 |'));
  await page.keyboard.press('ControlOrMeta+v');
  const { best, moves } = analyze('123/401');
  await expect(page.getByRole('heading', { name: `Move ${best}` })).toBeVisible();
  await site.shows(moves[best]?.after ?? '');
});

test("a review has the terminal's grades; a mistake shows why, and can be tried again or played on", async ({
  site,
  page,
}) => {
  const file = autoplay('--bot', 'corner', '--seed', '1');
  const expected = JSON.parse(run(['review', file, '--json'])) as Review;
  const [worst] = expected.worst;
  const { move = 0, position = '', played = '', best = '', grade = '', reason = '', line } = worst ?? {};
  await site.open();
  await site.openFile(file);
  await expect(page.getByRole('heading', { name: 'Accuracy' })).toContainText(
    (100 * expected.accuracy).toFixed(1),
  );
  for (const [name, count] of Object.entries(expected.grades)) {
    await expect(site.figure(new RegExp(`^${name}$`, 'i'))).toHaveText(String(count));
  }
  await expect(page.getByText(`${replay(file).score} points in all · bot.replay`)).toBeVisible();
  await site.shows(position);
  const verdict = page.getByRole('region', { name: 'This move' });
  await expect(moveIn(verdict, played)).toContainText(`${grade}. ${reason}`, {
    ignoreCase: true,
  });

  await site.press('Why');
  await site.press('Next');
  await expect(page.getByRole('dialog')).toContainText(
    `A ${line?.[0]?.tile ?? 0} comes in ${line?.[0]?.cell ?? ''}.`,
  );
  await site.close();

  await moveIn(verdict, best).click();
  await site.press('Try another move');
  await expect(page.getByRole('region', { name: 'Your last move' })).toContainText(`last move: ${best}`);
  await expect(site.board).not.toHaveAttribute('data-position', position);
  await site.press('Back to the review');
  await site.shows(position);
  await site.press('Play on');
  await site.standsAt(replay(file, '--at', String(move - 1)));
});

test("one's own game gives puzzles, and its review says which game it is", async ({ site, page }) => {
  await site.open('?size=2x3&seed=1');
  await site.type('wasd'.repeat(20));
  await site.go('Practice');
  await site.press(/^Your mistakes/);
  await page.getByRole('heading', { name: 'Find the best move' }).waitFor();
  const [position, answers] = [await site.position(), page.getByRole('region', { name: 'Your move' })];
  const { best } = analyze(position);
  await moveIn(answers, best).click();
  await expect(page.getByRole('status')).toContainText(`Solved: ${best}`);
  await site.press('Next puzzle');
  await expect(site.page.locator(`.stage [data-position="${position}"]`)).toHaveCount(0);

  await site.go('Play');
  await site.press('Review');
  await expect(page.getByText('· Your game')).toBeVisible();
  await site.go('Play');
  await site.type('n');
  await site.go('Review');
  await expect(page.getByText('· An earlier game')).toBeVisible();
});

test('a drill marks each move, and its rate outlasts a reload but not damage', async ({ site, page }) => {
  await site.open('#practice');
  await site.press(/^Finish/);
  await expect(page.getByText(/^Bot: \d+ of \d+$/)).toBeVisible();
  await site.type('s');
  await expect(page.getByRole('region', { name: 'Your last move' })).toContainText(/last move: down.*%/);
  await site.type('n');
  await page.reload();
  await expect(page.getByText('You: 0 of 1 (0%)')).toBeVisible();

  await page.evaluate(() => localStorage.setItem('slide2048:notebook', '{"games": ['));
  await page.reload();
  await expect(site.problem).toContainText('set aside');
  await expect(page.getByText('You: no try yet')).toBeVisible();
});
