// Builds the terminal program that the page is compared with, and serves the site.

import { serve } from '../scripts/browser.ts';
import { buildNative } from '../scripts/cargo.ts';

export default async function setup(): Promise<() => Promise<void>> {
  process.env.SLIDE2048 ??= buildNative('dev');
  const { address, close } = await serve();
  process.env.SITE = address;
  return close;
}
