// Running Cargo.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export const WEB = join(import.meta.dirname, '..');
export const ROOT = join(WEB, '..');

export function cargo(folder: string, command: string, ...rest: string[]): void {
  execFileSync('cargo', [command, '--locked', ...rest], { cwd: folder, stdio: 'inherit' });
}

function output(folder: string, ...options: string[]): string {
  return execFileSync('cargo', options, {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: 1 << 26,
  });
}

export function targetFolder(folder: string): string {
  const facts = output(folder, 'metadata', '--no-deps', '--format-version', '1');
  return (JSON.parse(facts) as { target_directory: string }).target_directory;
}

/** The path of the terminal program that this command of Cargo builds, unless `SLIDE2048` names one. */
export function nativeProgram(...command: string[]): string {
  if (process.env.SLIDE2048) return process.env.SLIDE2048;
  const lines = output(ROOT, ...command, '--locked', '--message-format', 'json-render-diagnostics')
    .trim()
    .split('\n');
  const built = lines.map((line) => JSON.parse(line) as { executable?: string; target?: { kind: string[] } });
  const program = built.find(
    ({ executable, target }) => executable && target?.kind.includes('bin'),
  )?.executable;
  if (!program) throw new Error('Cargo built no program');
  return program;
}
