// Running Cargo.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export const WEB = join(import.meta.dirname, '..');
export const ROOT = join(WEB, '..');

export function cargo(folder: string, command: string, ...rest: string[]): void {
  execFileSync('cargo', [command, '--locked', ...rest], { cwd: folder, stdio: 'inherit' });
}

export function targetFolder(folder: string): string {
  const facts = execFileSync('cargo', ['metadata', '--no-deps', '--format-version', '1'], {
    cwd: folder,
    encoding: 'utf8',
  });
  return (JSON.parse(facts) as { target_directory: string }).target_directory;
}

/** Builds the terminal program, and gives its path. */
export function buildNative(profile: 'dev' | 'release'): string {
  cargo(ROOT, 'build', '--profile', profile);
  return join(targetFolder(ROOT), profile === 'dev' ? 'debug' : profile, 'slide2048');
}
