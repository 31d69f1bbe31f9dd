import { autoplay, moves, replay } from './native.ts';
import { expect, test } from './site.ts';

const WHOLE_GAMES = [
  ['strong', '4x4'],
  ['fast', '4x3'],
  ['strong', '3x3'],
  ['best', '2x3'],
] as const;

for (const [bot, size] of WHOLE_GAMES) {
  test(`${bot} plays the terminal's whole game on ${size}, move for move`, async ({ site, page }) => {
    const expected = autoplay('--bot', bot, '--size', size, '--seed', '1');
    await site.open(`?size=${size}&seed=1#watch`);
    await site.button(bot).click();
    await site.startAtFullSpeed();
    await page.getByRole('heading', { name: 'No move is left' }).waitFor();
    const saved = await site.saveReplay();
    expect(replay(saved)).toEqual(replay(expected));
    expect(moves(saved)).toEqual(moves(expected));
  });
}

/** In moves. */
const OPENING = 400;
const OPENINGS = [
  ['best', '4x4'],
  ['strong', '3x4'],
  ['strong', '3x5'],
  ['strong', '5x5'],
  ['fast', '4x5'],
  ['strong', '8x8'],
  ['fast', '16x16'],
] as const;

for (const [bot, size] of OPENINGS) {
  test(`${bot} opens as in the terminal on ${size}`, async ({ site }) => {
    await site.open(`?size=${size}&seed=2#watch`);
    await site.button(bot).click();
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

test('the bot steps, shows its pace and odds, and plays on after a person', async ({ site, page }) => {
  const expected = autoplay('--seed', '3', '--move-limit', '1');
  await site.open('?seed=3#watch');
  await site.button('One move').click();
  await site.standsAt(replay(expected));
  await site.button('Start').click();
  await expect(site.figure('Moves/s')).toHaveText(/^\d+$/);
  await expect(site.figure('Odds of 2048')).toHaveText(/%$/);
  await site.button('Pause').click();
  await expect(site.button('Start')).toBeVisible();
  const paused = await site.position();

  await site.button('Take over').click();
  await expect(site.button('Let the bot play')).toBeVisible();
  await site.shows(paused);
  await site.type('wasd');
  const handedBack = replay(await site.saveReplay());
  expect(handedBack.position).not.toBe(paused);
  await site.button('Let the bot play').click();
  await expect(site.board).not.toHaveAttribute('data-position', handedBack.position);
  await page.keyboard.press('ArrowLeft');
  await expect(site.button('Let the bot play')).toBeVisible();
  const saved = await site.saveReplay();
  expect(replay(saved, '--at', String(handedBack.moves)).position).toBe(handedBack.position);
  expect(replay(saved).bot).toBe('strong');
});

test('the page answers while the bot solves a board, and another bot need not wait for that', async ({
  site,
  page,
}) => {
  const expected = autoplay('--bot', 'fast', '--size', '3x3', '--seed', '1', '--move-limit', '1');
  await site.open('?size=3x3&seed=1#watch');
  await site.button('best').click();
  await site.button('One move').click();
  await page.getByRole('progressbar', { name: 'Solving' }).waitFor();
  const ended = page.workers()[0]?.waitForEvent('close');
  await site.button('fast').click();
  expect(await ended).toBeDefined();
  await site.standsAt(replay(expected));
});
