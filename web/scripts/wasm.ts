// Compiles the two WebAssembly modules, and writes them to src/wasm with their bindings and the list of their files.

import { execFile, execFileSync } from 'node:child_process';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cargo, ROOT, targetFolder, WEB } from './cargo.ts';
import { BINDINGS, needs, pathOf } from './engine.ts';

const TARGET = 'wasm32-unknown-unknown';

const BINDGEN = ['--package', 'slide2048-bindgen', '--example', 'bindgen'];
// A profile of its own for the engine would compile every dependency again.
const MODULES = { page: [], engine: ['--config', 'profile.release.package.slide2048.opt-level=3'] };
const built = join(targetFolder(WEB), TARGET, 'release');

function changedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function hasTarget(): boolean {
  const library = execFileSync('rustc', ['--print', 'target-libdir', '--target', TARGET], {
    encoding: 'utf8',
  });
  return existsSync(library.trim());
}

/** So the site has only the files that a preset needs, and the page can fetch them without the engine. */
async function listFiles(): Promise<void> {
  const bySize = await needs();
  const names = [...new Set(Object.values(bySize).flat())];
  const lines = [
    ...names.map((name, at) => `import file${at} from '../../../weights/${name}.safetensors.zst?url';`),
    'export const FILES: Record<string, { address: string; length: number }> = {',
    ...names.map(
      (name, at) => `  '${name}': { address: file${at}, length: ${statSync(pathOf(name)).size} },`,
    ),
    '};',
  ];
  writeFileSync(join(BINDINGS, 'files.ts'), lines.join('\n'));
  const table = `export const NEEDS: Record<string, string[]> = ${JSON.stringify(bySize)};`;
  writeFileSync(join(BINDINGS, 'needs.ts'), table);
}

async function build(): Promise<void> {
  // It compiles meanwhile, since most of a module's compiling takes only one core.
  const bindgen = promisify(execFile)('cargo', ['build', '--locked', ...BINDGEN], { cwd: WEB });
  for (const [name, options] of Object.entries(MODULES)) {
    cargo(WEB, 'build', '--release', '--package', `slide2048-${name}`, '--target', TARGET, ...options);
  }
  await bindgen;
  for (const name of Object.keys(MODULES)) {
    const module = join(built, `slide2048_${name}.wasm`);
    if (changedAt(module) > changedAt(join(BINDINGS, `${name}_bg.wasm`)))
      cargo(WEB, 'run', ...BINDGEN, '--', module, BINDINGS, name);
  }
  await listFiles();
}

if (hasTarget()) await build();
else
  execFileSync('bash', [join(ROOT, '.ci/with-target'), TARGET, 'npm', 'run', 'wasm'], {
    cwd: WEB,
    stdio: 'inherit',
  });
