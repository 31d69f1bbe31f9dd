import { render } from 'preact';
import { fetchAll } from './engine/files.ts';
import { current } from './state/current.ts';
import { followLink } from './state/links.ts';
import { keepOfflineCopy } from './state/release.ts';
import { App } from './ui/App.tsx';
import { ignoreSecondTaps } from './ui/taps.ts';

/** Safari cannot say when the page is idle, so it is taken to be after this long. */
const IDLE_MS = 1500;

await followLink();
ignoreSecondTaps();
document.getElementById('splash')?.remove();
render(<App />, document.getElementById('app') ?? document.body);

void keepOfflineCopy();
setTimeout(() => void fetchAll(current.peek().view.peek().board.size), IDLE_MS);
