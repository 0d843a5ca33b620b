// The commands and files that a page of the docs shows.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * @typedef {{ line: number, text: string }} Excerpt
 * @typedef {Excerpt & { code: number, isServer: boolean }} Command
 * @typedef {{ name: string, commands: Command[], chores: Command[], elsewhere: Excerpt[],
 *   exempt: (Excerpt & { reason: string })[], spans: Excerpt[], files: Map<string, string> }} Page
 */

const FENCE = /^(?:<!-- (not run|run by|file|in the checkout)(?:: (.+))? -->\n+)?( *)(`{3,})(\w*)\n([^]*?)^\3\4$/gm;

/** @param {string} root @param {string} name @returns {Page} */
export function readPage(root, name) {
  const text = readFileSync(join(root, name), 'utf8');
  const lineAt = (/** @type {number} */ offset) => text.slice(0, offset).split('\n').length;
  /** @type {Page} */
  const page = { name, commands: [], chores: [], elsewhere: [], exempt: [], spans: [], files: new Map() };
  for (const { 0: whole, 1: marker, 2: detail, 5: language, 6: body, index } of text.matchAll(FENCE)) {
    if (marker === 'file') page.files.set(detail, body);
    if (!['sh', 'bash', 'shell', 'console'].includes(language)) continue;
    const commands = commandsOf(body, lineAt(index + whole.lastIndexOf(body)));
    if (marker === 'not run') page.exempt.push(...commands.map((command) => ({ ...command, reason: detail })));
    else if (marker === 'run by') page.elsewhere.push(...commands);
    else if (marker === 'in the checkout') page.chores.push(...commands);
    else page.commands.push(...commands);
  }
  for (const { 1: span, index } of text.matchAll(/`((?:surefoot|cargo xtask) [^`]+)`/g)) {
    page.spans.push({ line: lineAt(index), text: span });
  }
  return page;
}

/** A command takes lines until the shell finds it whole. @param {string} body @param {number} firstLine */
function commandsOf(body, firstLine) {
  /** @type {Command[]} */
  const commands = [];
  let open = '';
  for (const [index, line] of body.split('\n').entries()) {
    open += open ? `\n${line}` : line.trim().replace(/^#.*/, '');
    if (!open || open.endsWith('\\') || spawnSync('bash', ['-n'], { input: open }).stderr.length) continue;
    const [, text, comment = ''] = open.match(/^([^]*?)(\s+# [^\n]*)?$/);
    const code = Number(comment.match(/exits with (\d+)/)?.[1] ?? 0);
    commands.push({
      line: firstLine + index,
      text: text.replace(/ &$/, ''),
      code,
      isServer: text.endsWith(' &') || comment.includes('until stopped'),
    });
    open = '';
  }
  if (open) throw new Error(`this command does not end: ${open}`);
  return commands;
}
