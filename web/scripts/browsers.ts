// Runs the page's main paths in Firefox and in WebKit, which Playwright drives only in builds of its own.
//
//     npm run browsers [-- firefox|webkit]
//
// It speaks WebDriver to `geckodriver` and to `WebKitWebDriver`, which must be on the path. WebKit needs a display,
// which `xvfb-run` gives. A picture from each browser goes to test-results/.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from './browser.ts';
import { nativeProgram, WEB } from './cargo.ts';

const BROWSERS = {
  firefox: { driver: 'geckodriver', capabilities: { 'moz:firefoxOptions': { args: ['-headless'] } } },
  webkit: { driver: 'WebKitWebDriver', capabilities: {} },
};
const PATIENCE_MS = 120_000;
const [END, HOME] = ['\uE010', '\uE011'];

type Send = (path: string, body?: object, method?: string) => Promise<unknown>;

async function until(what: string, isSo: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isSo().catch(() => false))) {
    assert(Date.now() < deadline, `never saw ${what}`);
    await sleep(200);
  }
}

async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

function sender(address: string): Send {
  return async (path, body, method = body ? 'POST' : 'GET') => {
    const response = await fetch(address + path, {
      method,
      headers: { 'Content-Type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const { value } = (await response.json()) as { value: unknown };
    assert(response.ok, `${path}: ${JSON.stringify(value)}`);
    return value;
  };
}

/** The score of `strong` in the terminal. */
function nativeScore(seed: string): string {
  const options = ['autoplay', '--bot', 'strong', '--seed', seed, '--threads', '1', '--json'];
  const output = execFileSync(nativeProgram('build', '--release'), options, { encoding: 'utf8' });
  return (JSON.parse(output) as { games: [{ score: number }] }).games[0].score.toLocaleString('en');
}

async function mainPaths(name: string, send: Send, score: string): Promise<void> {
  const site = await serve();
  const evaluate = (script: string): Promise<unknown> =>
    send('/execute/sync', { script: `return ${script}`, args: [] });
  const element = (selector: string): string => `document.querySelector(${JSON.stringify(selector)})`;
  const sees = (selector: string, text = ''): Promise<void> =>
    until(`${selector} ${text}`, async () =>
      ((await evaluate(`${element(selector)}.textContent`)) as string).includes(text),
    );
  const position = (): Promise<unknown> => evaluate(`${element('.stage .board')}.dataset.position`);
  const press = (selector: string): Promise<unknown> => evaluate(`${element(selector)}.click()`);
  const type = (keys: string): Promise<unknown> => {
    const actions = Array.from(keys).flatMap((value) =>
      ['keyDown', 'keyUp'].map((type) => ({ type, value })),
    );
    return send('/actions', { actions: [{ type: 'key', id: 'keys', actions }] });
  };
  const open = async (query: string): Promise<void> => {
    await send('/url', { url: site.address + query });
    await sees('main');
  };
  const step = async (title: string, run: () => Promise<void>): Promise<void> => {
    await run();
    console.log(`${name}: ${title}`);
  };
  try {
    await step('a game is kept through a reload, in the database', async () => {
      await open('?seed=7');
      await type('wasdwasd');
      const before = await position();
      await open('');
      assert.equal(await position(), before);
      await until(
        'an empty local storage',
        async () => !String(await evaluate('Object.keys(localStorage)')).includes('game:'),
      );
      await sees('.scores', 'Best');
    });
    await step("strong plays the terminal's whole game, which can be taken back", async () => {
      await open('?seed=1#watch');
      await until('the offline copy', async () =>
        Boolean(await evaluate('!!navigator.serviceWorker.controller')),
      );
      const start = await position();
      await type('bi');
      await sees('.verdict', 'by strong');
      await press('nav [href="#watch"]');
      await sees('.speed');
      await evaluate(`${element('.speed input')}.focus()`);
      await type(END);
      await press('.toolbar .primary');
      await sees('.banner', `${score} points`);
      await evaluate('document.activeElement.blur()');
      await type(HOME);
      await until('the start', async () => (await position()) === start);
    });
    await step('Back closes a dialog', async () => {
      await press('[aria-label="Games and files"]');
      await sees('dialog', 'The bot · over');
      await send('/back', {});
      await until('no dialog', async () => !(await evaluate(`!!${element('dialog')}`)));
    });
    await step('a review shows why a move goes wrong', async () => {
      await open('?from=a918/5781/4675/1222&seed=1');
      await type(`${'wasd'.repeat(12)}v`);
      await sees('.summary', 'Accuracy');
      await sees('.why button', 'Why');
      mkdirSync(join(WEB, 'test-results'), { recursive: true });
      writeFileSync(join(WEB, `test-results/${name}.png`), String(await send('/screenshot')), 'base64');
      await type('y');
      await sees('dialog', 'goes wrong');
    });
  } finally {
    await site.close();
  }
  await step('with the server gone, 4x4 and 5x5 have hints', async () => {
    for (const size of ['4x4', '5x5']) {
      await open(`?size=${size}`);
      await type('i');
      await sees('.verdict', 'by strong');
    }
  });
}

const score = nativeScore('1');
for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  if (process.argv[2] && process.argv[2] !== name) continue;
  const [port, home] = [await freePort(), mkdtempSync(join(tmpdir(), 'slide2048-'))];
  const running = spawn(driver, [`--port=${port}`], { stdio: 'ignore', env: { ...process.env, HOME: home } });
  try {
    const send = sender(`http://127.0.0.1:${port}`);
    await until(driver, () => send('/status').then(() => true));
    const session = (await send('/session', { capabilities: { alwaysMatch: capabilities } })) as {
      sessionId: string;
      capabilities: { browserVersion: string };
    };
    const inSession = sender(`http://127.0.0.1:${port}/session/${session.sessionId}`);
    console.log(`${name} ${session.capabilities.browserVersion}`);
    await mainPaths(name, inSession, score).finally(() => inSession('', undefined, 'DELETE'));
  } finally {
    running.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
