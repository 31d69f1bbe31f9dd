// Measures `strong` in the page against the native program on one thread, in alternating rounds.
//
//     npm run speed [-- ROUNDS]
//
// In each round both play the same few whole games. Loading is left out of every time, and so is one first
// game in the page, during which the browser is still compiling the engine.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import type { Browser, Page } from '@playwright/test';
import { withSite } from './browser.ts';
import { nativeProgram } from './cargo.ts';

const ROUNDS = Number(process.argv[2] ?? 5);
const SEEDS = [1, 2, 3, 4];

interface Timing {
  score: number;
  moves: number;
  seconds: number;
  /** NaN except on Linux. */
  cpuSeconds: number;
}

const program = nativeProgram('build', '--release');
const isLinux = process.platform === 'linux';

/** The CPU time of this process's ended children, which Linux counts in hundredths of a second. */
function childSeconds(): number {
  if (!isLinux) return NaN;
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

function autoplay(seed: number, ...rest: string[]): Timing {
  const before = childSeconds();
  const options = ['--bot', 'strong', '--seed', String(seed), '--threads', '1', '--json', ...rest];
  const output = execFileSync(program, ['autoplay', ...options], { encoding: 'utf8' });
  const { games } = JSON.parse(output) as { games: [Timing] };
  return { ...games[0], cpuSeconds: childSeconds() - before };
}

function native(seed: number): Timing {
  const [whole, loading] = [autoplay(seed), autoplay(seed, '--move-limit', '1')];
  return { ...whole, cpuSeconds: whole.cpuSeconds - loading.cpuSeconds };
}

/** The CPU time of the browser's worker threads. */
async function workerSeconds(browser: Browser): Promise<number> {
  if (!isLinux) return NaN;
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const threads = processInfo
    .filter(({ type }) => type === 'renderer')
    .flatMap(({ id }) => readdirSync(`/proc/${id}/task`).map((thread) => `/proc/${id}/task/${thread}`));
  const nanoseconds = (thread: string): number => {
    try {
      const isWorker = readFileSync(`${thread}/comm`, 'utf8').startsWith('DedicatedWorker');
      return isWorker ? parseInt(readFileSync(`${thread}/schedstat`, 'utf8')) : 0;
    } catch {
      // Some other thread has just ended.
      return 0;
    }
  };
  return threads.reduce((sum, thread) => sum + nanoseconds(thread), 0) / 1e9;
}

/** Starts the bot, and gives the seconds until the game is over. It runs in the page. */
function timeGame(): Promise<number> {
  const began = performance.now();
  dispatchEvent(new KeyboardEvent('keydown', { key: ' ' }));
  return new Promise((resolve) => {
    new MutationObserver(() => {
      if (document.querySelector('.banner')) resolve((performance.now() - began) / 1000);
    }).observe(document.querySelector('.panel') ?? document, { childList: true, subtree: true });
  });
}

async function inPage(
  browser: Browser,
  page: Page,
  address: string,
  seed: number,
): Promise<Omit<Timing, 'moves'>> {
  // Another tab starts the game, since loading this one again would start a new worker.
  const other = await page.context().newPage();
  await other.goto(`${address}?seed=${seed}`);
  await other.getByRole('grid').waitFor();
  // A game with no move is not listed. These are all undone.
  await other.keyboard.type('wasduuuu');
  await other.close();
  await page.getByRole('button', { name: 'Games and files' }).press('Enter');
  await page.getByRole('dialog').getByRole('button', { name: /^4×4/ }).first().press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.keyboard.type('i');
  // The hint shows that the bot's files are here.
  await page.getByText('by strong').waitFor();
  await page.getByRole('link', { name: 'Watch' }).click();
  await page.getByRole('slider', { name: 'Speed' }).press('End');
  const before = await workerSeconds(browser);
  const seconds = await page.evaluate(timeGame);
  const cpuSeconds = (await workerSeconds(browser)) - before;
  return {
    score: Number((await page.locator('#score').innerText()).replaceAll(',', '')),
    seconds,
    cpuSeconds,
  };
}

function median(numbers: number[]): string {
  return (numbers.toSorted((one, other) => one - other)[numbers.length >> 1] ?? NaN).toFixed(2);
}

await withSite(async (browser, address) => {
  const page = await (await browser.newContext()).newPage();
  await page.goto(address);
  await inPage(browser, page, address, 0);
  const ratios = { clock: [] as number[], cpu: [] as number[] };
  console.log(`Chromium ${browser.version()}; moves a second, native and in the page`);
  for (let round = 1; round <= ROUNDS; round++) {
    const total = { moves: 0, native: 0, page: 0, nativeCpu: 0, pageCpu: 0 };
    for (const seed of SEEDS) {
      const [own, other] = [native(seed), await inPage(browser, page, address, seed)];
      if (own.score !== other.score)
        throw new Error(`seed ${seed} scores ${own.score} natively, and ${other.score} in the page`);
      total.moves += own.moves;
      total.native += own.seconds;
      total.page += other.seconds;
      total.nativeCpu += own.cpuSeconds;
      total.pageCpu += other.cpuSeconds;
    }
    const rates = (...times: number[]): string =>
      times.map((seconds) => Math.round(total.moves / seconds)).join(' and ');
    console.log(
      `round ${round}: by the clock ${rates(total.native, total.page)}; by CPU time ${rates(total.nativeCpu, total.pageCpu)}`,
    );
    ratios.clock.push(total.native / total.page);
    ratios.cpu.push(total.nativeCpu / total.pageCpu);
  }
  console.log(
    `the page's median share of native speed: ${median(ratios.clock)} by the clock, ${median(ratios.cpu)} by CPU time`,
  );
});
