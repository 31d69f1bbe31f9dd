// Draws the icons from public/icon.svg, and the README's picture from the real page.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withSite } from './browser.ts';
import { ROOT, WEB } from './cargo.ts';

await withSite(async (browser, address) => {
  const icon = readFileSync(join(WEB, 'public/icon.svg'), 'utf8');
  for (const side of [192, 512]) {
    const page = await browser.newPage({ viewport: { width: side, height: side } });
    // A phone cuts its own shape out of the icon, so the corners are filled.
    await page.setContent(`<body style="margin: 0; display: grid; background: #0e1424">${icon}`);
    await page.screenshot({ path: join(WEB, `public/icon-${side}.png`) });
  }

  const page = await browser.newPage({
    viewport: { width: 960, height: 590 },
    deviceScaleFactor: 1.5,
    colorScheme: 'dark',
    reducedMotion: 'reduce',
  });
  await page.goto(`${address}?from=ba98/4567/3321/1100&seed=1`);
  await page.getByRole('grid').waitFor();
  await page.keyboard.type('ai');
  await page.locator('[aria-label=Hint][aria-busy=false]', { hasText: 'by strong' }).waitFor();
  await page.screenshot({ path: join(ROOT, 'docs/web.png') });
});
