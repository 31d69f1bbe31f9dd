// The page, as the tests handle it.

import { test as base, expect } from '@playwright/test';
import type { Locator, Page } from '@playwright/test';
import type { Ending } from './native.ts';

export class Site {
  readonly board: Locator;
  readonly score: Locator;
  readonly problem: Locator;
  /** The hint from its first figures on, and once they have settled. */
  readonly firstHint: Locator;
  readonly hint: Locator;
  readonly games: Locator;

  constructor(readonly page: Page) {
    this.board = page.locator('.stage').getByRole('grid');
    this.score = page.locator('#score');
    this.problem = page.locator('.notice').getByRole('alert');
    this.firstHint = page.getByRole('region', { name: 'Hint' });
    this.hint = this.firstHint.and(page.locator('[aria-busy=false]'));
    this.games = page.getByRole('list', { name: 'Your games' }).getByRole('listitem');
  }

  async open(address = ''): Promise<void> {
    await this.page.goto(`./${address}`);
    await this.page.getByRole('main').waitFor();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** By the keyboard. A test's clicks come so fast that two in one place would be a double tap. */
  async press(name: string | RegExp): Promise<void> {
    await this.button(name).press('Enter');
  }

  async close(): Promise<void> {
    await this.press('Close');
    await expect(this.page.getByRole('dialog')).toHaveCount(0);
  }

  figure(name: string | RegExp): Locator {
    const term = this.page.getByRole('term').getByText(name, { exact: true });
    return this.page.locator('dl > div').filter({ has: term }).getByRole('definition');
  }

  async go(screen: string): Promise<void> {
    const tab = this.page.getByRole('link', { name: screen });
    await tab.press('Enter');
    await expect(tab).toHaveAttribute('aria-current', 'page');
  }

  async type(keys: string): Promise<void> {
    await this.page.keyboard.type(keys);
  }

  async position(): Promise<string> {
    return (await this.board.getAttribute('data-position')) ?? '';
  }

  async shows(position: string): Promise<void> {
    await expect(this.board).toHaveAttribute('data-position', position);
  }

  async standsAt({ position, score }: Ending): Promise<void> {
    await this.shows(position);
    await expect(this.score).toHaveText(score.toLocaleString('en'));
  }

  async startAtFullSpeed(): Promise<void> {
    await this.page.getByRole('slider', { name: 'Speed' }).press('End');
    await this.press('Start');
  }

  async openFile(file: string | { name: string; buffer: Buffer }): Promise<void> {
    await this.press('Games and files');
    const chooser = this.page.getByRole('dialog').locator('[type=file]').first();
    await chooser.setInputFiles(typeof file === 'string' ? file : { ...file, mimeType: 'text/plain' });
  }

  async download(button: Locator): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), button.press('Enter')]);
    return download.path();
  }

  /** Of the game in Play. */
  async saveReplay(): Promise<string> {
    await this.press('Games and files');
    const row = this.games.filter({ hasText: 'This game' });
    const file = await this.download(row.getByRole('button', { name: 'Save the replay' }));
    await this.close();
    return file;
  }

  async resume(game: string): Promise<void> {
    await this.press('Games and files');
    await this.press(new RegExp(`^${game}`));
    await expect(this.page.getByRole('dialog')).toHaveCount(0);
  }
}

/** A move's button in a verdict. Another move's reason may name it too. */
export function moveIn(verdict: Locator, direction: string): Locator {
  return verdict.getByRole('button', { name: new RegExp(`^${direction}`, 'i') });
}

/** Tells the page that the browser wants to save data, so that it fetches only the bots that it is asked for. */
export function saveData(): void {
  Object.defineProperty(navigator, 'connection', { value: { saveData: true } });
}

/** Every test also fails on an uncaught error, and on a request to any other address. */
export const test = base.extend<{ site: Site }>({
  baseURL: process.env.SITE,
  site: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    await context.addInitScript(saveData);
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on('request', (request) => {
      if (!request.url().replace('blob:', '').startsWith(String(baseURL))) faults.push(request.url());
    });
    await use(new Site(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
