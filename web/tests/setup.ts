// Builds the terminal program that the page is compared with, and serves the site.

import { serve } from '../scripts/browser.ts';
import { nativeProgram } from '../scripts/cargo.ts';

export default async function setup(): Promise<() => Promise<void>> {
  // As `cargo test` builds it. `cargo build` would compile it all again.
  process.env.SLIDE2048 = nativeProgram('test', '--no-run', '--test', 'train');
  const { address, close } = await serve();
  process.env.SITE = address;
  return close;
}
