// Runs the commands that a page gives for the checkout itself, on the binary under test.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** Says what went wrong. @param {string} root @param {import('./page.mjs').Command} command */
export function runChore(root, { line, text, code }) {
  const script = `. "$0"\n${text} 2>&1\nended $? ${code} ${line}`;
  const shell = join(import.meta.dirname, 'shell.sh');
  const { status, stdout } = spawnSync('bash', ['-c', script, shell], { cwd: root, encoding: 'utf8' });
  return status === 0 ? [] : stdout.trimEnd().split('\n').slice(-60);
}
