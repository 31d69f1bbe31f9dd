// The crate, started. Whatever imports this runs only once it is ready.

import init from './wasm/page.js';

export type { Advice, Choice, Review, ReviewedMove } from './wasm/engine.js';
export * from './wasm/page.js';

const splash = document.getElementById('splash');
try {
  await init();
  splash?.remove();
} catch (error) {
  splash?.replaceChildren(
    error instanceof WebAssembly.CompileError
      ? 'This browser cannot run the game, which needs WebAssembly with SIMD.'
      : 'The game could not be downloaded. Check the connection, and reload the page.',
  );
  throw error;
}
