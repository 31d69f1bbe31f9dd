// The crate, started. Whatever imports this runs only once it is ready.

import init from './wasm/page.js';

export type { Fault, Mark, Review } from './wasm/engine.js';
export * from './wasm/page.js';

const SLOW_MS = 20_000;

function say(text: string): void {
  document.getElementById('splash')?.replaceChildren(text);
}

setTimeout(say, SLOW_MS, 'The game is slow to arrive. Check the connection, or reload the page.');
try {
  await init();
} catch (error) {
  say(
    error instanceof WebAssembly.CompileError
      ? 'This browser is too old to run the game.'
      : 'The game could not be downloaded. Check the connection, and reload the page.',
  );
  throw error;
}
