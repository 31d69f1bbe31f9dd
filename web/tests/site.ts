// The page, as the tests handle it.

import { test as base, expect } from '@playwright/test';
import type { Locator, Page } from '@playwright/test';
import type { Ending } from './native.ts';

export class Site {
  readonly board: Locator;
  readonly score: Locator;
  readonly problem: Locator;
  readonly hint: Locator;

  constructor(readonly page: Page) {
    this.board = page.locator('.stage').getByRole('grid');
    this.score = page.locator('#score');
    this.problem = page.locator('.notice').getByRole('alert');
    this.hint = page.getByRole('region', { name: 'Hint' });
  }

  async open(address = ''): Promise<void> {
    await this.page.goto(`./${address}`);
    await this.page.getByRole('main').waitFor();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  figure(name: string | RegExp): Locator {
    const term = this.page.getByRole('term').getByText(name, { exact: true });
    return this.page.locator('dl > div').filter({ has: term }).getByRole('definition');
  }

  async go(screen: string): Promise<void> {
    const tab = this.page.getByRole('link', { name: screen });
    await tab.click();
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
    await this.button('Start').click();
  }

  async openFile(file: string | { name: string; buffer: Buffer }): Promise<void> {
    await this.button('Games and files').click();
    const chooser = this.page.waitForEvent('filechooser');
    await this.page.getByRole('dialog').getByRole('button', { name: 'Open a replay' }).click();
    await (await chooser).setFiles(typeof file === 'string' ? file : { ...file, mimeType: 'text/plain' });
  }

  async saveReplay(): Promise<string> {
    await this.button('Games and files').click();
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.button('Save a replay').click(),
    ]);
    await this.button('Close').click();
    return download.path();
  }
}

/** Every test also fails on an uncaught error, and on a request to any other address. */
export const test = base.extend<{ site: Site }>({
  baseURL: process.env.SITE,
  site: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on('request', (request) => {
      if (!request.url().replace('blob:', '').startsWith(String(baseURL))) faults.push(request.url());
    });
    await use(new Site(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
