import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../scripts/cargo.ts';
import { autoplay, played, replay } from './native.ts';
import { expect, Site, test } from './site.ts';

const KEYS = 'wasd'.repeat(3);

test('the terminal opens a saved replay, which has no undone move', async ({ site }) => {
  await site.open('?size=6x6&seed=7');
  await site.type(`${KEYS}uu`);
  expect(replay(await site.saveReplay())).toEqual(played(`${KEYS}uu`, '--size', '6x6', '--seed', '7'));
});

test("the terminal's replays open, and 2048verse's in each encoding", async ({ site, page }, info) => {
  const data = (path: string): Buffer => readFileSync(join(ROOT, 'tests/data', path));
  const older = 'replay_ $ì';
  const files = {
    'released.replay': data('v1/game.replay'),
    'game.vrs': data('typed/game.vrs'),
    'utf-8.txt': Buffer.from(`\ufeff${older}`),
    'latin-1.txt': Buffer.from(older, 'latin1'),
    'little.txt': Buffer.from(`\ufeff${older}`, 'utf16le'),
    '<img src=x>.txt': Buffer.from(`\ufeff${older}`, 'utf16le').swap16(),
  };
  await site.open();
  for (const [name, buffer] of Object.entries(files)) {
    writeFileSync(info.outputPath('copy'), buffer);
    await site.openFile({ name, buffer });
    await expect(page.getByText(name)).toBeVisible();
    await page.getByRole('region', { name: 'Summary' }).waitFor();
    await page.getByRole('slider', { name: 'Move' }).press('End');
    await site.shows(replay(info.outputPath('copy')).position);
  }
});

test('a damaged or oversized file gets its cause, until a good one is opened', async ({ site, page }) => {
  const tooWide = readFileSync(autoplay('--bot', 'corner', '--size', '2x17', '--move-limit', '5'));
  const damaged = readFileSync(autoplay('--bot', 'corner', '--seed', '1', '--move-limit', '50'));
  damaged.writeUInt8(damaged.readUInt8(damaged.length - 20) ^ 1, damaged.length - 20);
  const files: [Buffer, string][] = [
    [damaged, 'the replay is damaged between move 1 and move 50'],
    [Buffer.alloc(0), 'the file is empty'],
    [Buffer.from('<h1>hello</h1>'), 'this is not a slide2048 replay'],
    [Buffer.from('slide2048-replay 99\n'), 'version 99'],
    [Buffer.alloc((16 << 20) + 1), 'over 16 MiB'],
    [Buffer.from('{"format": "slide2048-export", "version": 1, "val'), 'damaged or cut short'],
    [tooWide, '2 to 16 columns, not 17'],
  ];
  await site.open('?seed=7');
  await site.type(KEYS);
  for (const [buffer, cause] of files) {
    await site.openFile({ name: 'game.replay', buffer });
    await expect(site.problem).toContainText(cause);
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
  await site.standsAt(played(KEYS, '--seed', '7'));
  await site.openFile(join(ROOT, 'tests/data/v1/game.replay'));
  await expect(site.problem).toHaveCount(0);
});

test('a damaged or oversized link gets its cause, and the game stays', async ({ site }) => {
  const links = {
    'size=100x4': '2 to 16 rows, not 100',
    'size=<b>big</b>': "'<b>big</b>' is not rows x columns",
    'seed=-1': "'-1' is not a seed",
    'from=12/3': 'row 2',
    'from=12/30&size=4x4': 'the position is 2x2, not 4x4',
    [`from=${'1'.repeat(9000)}`]: 'over 8,000 characters',
  };
  const ending = played(KEYS, '--seed', '7');
  await site.open('?seed=7');
  await site.type(KEYS);
  for (const [query, cause] of Object.entries(links)) {
    await site.open(`?${query}`);
    await expect(site.problem).toContainText(cause);
    await site.standsAt(ending);
  }
});

for (const start of ['size=3x5', 'from=120/003/000']) {
  test(`links carry the position and the seed of a game with ${start}`, async ({ site, page, browser }) => {
    await site.open(`?${start}`);
    await site.type(KEYS);
    await site.press('Share');
    const friend = new Site(await browser.newPage());
    await friend.page.goto(await page.getByLabel('This position').inputValue());
    await friend.shows(await site.position());
    await friend.page.goto(await page.getByLabel('This seed').inputValue());
    await friend.board.waitFor();
    await friend.type(KEYS);
    await friend.shows(await site.position());
    await friend.page.close();
  });
}
