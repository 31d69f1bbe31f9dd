// Compiles the two WebAssembly modules, and writes them with their bindings to src/wasm.

import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { cargo, targetFolder, WEB } from './cargo.ts';

const TARGET = 'wasm32-unknown-unknown';

const library = execFileSync('rustc', ['--print', 'target-libdir', '--target', TARGET], { encoding: 'utf8' });
if (!existsSync(library.trim())) execFileSync('rustup', ['target', 'add', TARGET], { stdio: 'inherit' });

const [built, folder] = [join(targetFolder(WEB), TARGET, 'release'), join(WEB, 'src', 'wasm')];

function changedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function build(name: string, ...options: string[]): void {
  cargo(WEB, 'build', '--release', '--package', `slide2048-${name}`, '--target', TARGET, ...options);
  const module = join(built, `slide2048_${name}.wasm`);
  if (changedAt(module) > changedAt(join(folder, `${name}_bg.wasm`))) {
    cargo(WEB, 'run', '--package', 'slide2048-bindgen', '--example', 'bindgen', '--', module, folder, name);
  }
}

build('page');
// A profile of its own would compile every dependency again.
build('engine', '--config', 'profile.release.package.slide2048.opt-level=3');
