import { analyze, autoplay, moves, played, replay } from './native.ts';
import { expect, test } from './site.ts';
import type { Site } from './site.ts';

const WHOLE_GAMES = [
  ['strong', '4x4'],
  ['strong', '3x3'],
] as const;

/** A preset's game is the terminal's only once its files are here, and a hint by it shows that they are. */
async function openFor(site: Site, bot: string, game: string): Promise<void> {
  await site.open(`?${game}#watch`);
  await site.press(bot);
  await site.go('Play');
  await site.press('Hints');
  await expect(site.firstHint).toContainText(`by ${bot}`);
  await site.go('Watch');
}

for (const [bot, size] of WHOLE_GAMES) {
  test(`${bot} plays the terminal's whole game on ${size}, move for move`, async ({ site, page }) => {
    const expected = autoplay('--bot', bot, '--size', size, '--seed', '1');
    await openFor(site, bot, `size=${size}&seed=1`);
    await site.startAtFullSpeed();
    await page.getByRole('heading', { name: 'No move is left' }).waitFor();
    const saved = await site.saveReplay();
    expect(replay(saved)).toEqual(replay(expected));
    expect(moves(saved)).toEqual(moves(expected));
  });
}

/** In moves. */
const OPENING = 150;
/** One board for each other kind of bot. */
const OPENINGS = [
  ['strong', '3x5'],
  ['fast', '4x5'],
  ['strong', '8x8'],
  ['fast', '16x16'],
] as const;

for (const [bot, size] of OPENINGS) {
  test(`${bot} opens as in the terminal on ${size}`, async ({ site }) => {
    await openFor(site, bot, `size=${size}&seed=2`);
    await site.startAtFullSpeed();
    await expect
      .poll(async () => Number((await site.figure('Move').innerText()).replaceAll(',', '')))
      .toBeGreaterThan(OPENING);
    await site.go('Play');
    const saved = await site.saveReplay();
    const expected = autoplay('--bot', bot, '--size', size, '--seed', '2', '--move-limit', String(OPENING));
    expect(moves(saved, '--at', String(OPENING))).toEqual(moves(expected));
  });
}

test('the odds are those of the board in view, and one step takes the game back', async ({ site, page }) => {
  const start = ['--from', 'ba98/4567/1102/0011', '--seed', '3'];
  await site.open('?from=ba98/4567/1102/0011&seed=3');
  await site.type('aau');
  const ownBest = await site.figure('Best, aided').innerText();
  await site.go('Watch');
  await site.press('One move');
  await expect(site.figure('Move')).toHaveText('2');
  await expect(site.figure('Odds of 4096')).toHaveText(/%$/);
  await site.press('Start');
  await expect(site.figure('Moves/s')).toHaveText(/^\d+$/);
  await expect(site.figure('Odds')).toHaveText('in a pause');
  await site.press('Pause');
  const { best, moves: ways } = analyze(await site.position());
  const shown = async (): Promise<number> => Number(/[\d.]+/.exec(await site.figure(/^Odds of/).innerText()));
  await expect
    .poll(async () => Math.abs((await shown()) - 100 * (ways[best]?.odds ?? NaN)))
    .toBeLessThan(0.1001);
  await expect(site.figure('Best, bot')).toHaveText(await site.score.innerText());
  await site.press('Take over');

  await page.reload();
  await site.press('Take it back to move 1');
  await site.standsAt(played('a', ...start));
  await site.type('r');
  await site.standsAt(played('aa', ...start));
  await expect(site.figure('Best, aided')).toHaveText(ownBest);
  await site.press('Games and files');
  await expect(site.games).toContainText(['You, aided', 'You and the bot']);
});

test('the page answers while the bot solves a board, and another bot need not wait for that', async ({
  site,
  page,
}) => {
  const expected = autoplay('--bot', 'fast', '--size', '2x4', '--seed', '1', '--move-limit', '1');
  await site.open('?size=2x4&seed=1#watch');
  await site.press('best');
  await site.press('One move');
  await page.getByRole('progressbar', { name: 'Solving' }).waitFor();
  const ended = page.workers()[0]?.waitForEvent('close');
  await site.press('fast');
  await site.press('One move');
  expect(await ended).toBeDefined();
  await site.standsAt(replay(expected));
});
