import { render } from 'preact';
import { followLink } from './state/links.ts';
import { App } from './ui/App.tsx';

followLink();
render(<App />, document.getElementById('app') ?? document.body);

if (import.meta.env.PROD && 'serviceWorker' in navigator) {
  // Where the browser refuses, the page only loses its offline copy.
  navigator.serviceWorker.register('sw.js').catch(() => undefined);
}
