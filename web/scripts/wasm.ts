// Compiles the two WebAssembly modules, and writes them with their bindings to src/wasm.

import { execFile, execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cargo, ROOT, targetFolder, WEB } from './cargo.ts';

const TARGET = 'wasm32-unknown-unknown';

const BINDGEN = ['--package', 'slide2048-bindgen', '--example', 'bindgen'];
// A profile of its own for the engine would compile every dependency again.
const MODULES = { page: [], engine: ['--config', 'profile.release.package.slide2048.opt-level=3'] };
const [built, folder] = [join(targetFolder(WEB), TARGET, 'release'), join(WEB, 'src', 'wasm')];

function changedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function hasTarget(): boolean {
  const library = execFileSync('rustc', ['--print', 'target-libdir', '--target', TARGET], {
    encoding: 'utf8',
  });
  return existsSync(library.trim());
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
    if (changedAt(module) > changedAt(join(folder, `${name}_bg.wasm`)))
      cargo(WEB, 'run', ...BINDGEN, '--', module, folder, name);
  }
}

if (hasTarget()) await build();
else
  execFileSync('bash', [join(ROOT, '.ci/with-target'), TARGET, 'npm', 'run', 'wasm'], {
    cwd: WEB,
    stdio: 'inherit',
  });
