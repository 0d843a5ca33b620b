// Runs the commands in the docs: `cargo xtask docs [PAGE...]`. docs/architecture.md has the conventions.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { runChore } from './chores.mjs';
import { mentionFlaws } from './mentions.mjs';
import { readPage } from './page.mjs';
import { runPage } from './running.mjs';

const root = join(import.meta.dirname, '../..');
const inDocs = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
const all = ['README.md', 'apps/README.md', ...inDocs.map((name) => `docs/${name}`)];
const wanted = process.argv.slice(2);
const names = all.filter((name) => !wanted.length || wanted.some((part) => name.includes(part)));
if (!names.length) throw new Error(`no page is called ${wanted.join(' or ')}`);
execFileSync(process.env.SUREFOOT, ['--version']);

/** @param {string} title @param {() => Promise<string[]>} findFlaws */
async function check(title, findFlaws) {
  const began = performance.now();
  const flaws = await findFlaws();
  console.log(`${flaws.length ? 'FAIL' : 'ok  '} ${title} in ${Math.round((performance.now() - began) / 1000)} s`);
  for (const flaw of flaws) console.log(`     ${flaw}`);
  if (flaws.length) process.exitCode = 1;
}

const pages = names.map((name) => readPage(root, name));
const waiting = [...pages];
async function checkPages() {
  while (waiting.length) {
    const page = waiting.shift();
    await check(`${page.name}: ${page.commands.length} commands`, async () => [
      ...mentionFlaws(page),
      ...(page.commands.length ? await runPage(page) : []),
    ]);
  }
}
await Promise.all([checkPages(), checkPages()]);

for (const { name, chores, exempt } of pages) {
  for (const chore of chores) await check(`${name}: ${chore.text}`, async () => runChore(root, chore));
  for (const { line, text, reason } of exempt) console.log(`     ${name}:${line} is not run, as ${reason}: ${text}`);
}
/** @param {'commands' | 'chores' | 'elsewhere' | 'exempt'} kind */
const count = (kind) => pages.flatMap((page) => /** @type {object[]} */ (page[kind])).length;
console.log(
  `${count('commands') + count('chores')} commands were run here, ${count('elsewhere')} are run by other stages,`,
  `and ${count('exempt')} by none`,
);
