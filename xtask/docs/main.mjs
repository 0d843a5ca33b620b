// Runs the commands in the docs: `cargo xtask docs [PAGE...]`. docs/architecture.md has the conventions.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { mentionFlaws } from './mentions.mjs';
import { readPage } from './page.mjs';
import { runPage } from './running.mjs';

const root = join(import.meta.dirname, '../..');
const inDocs = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
const all = ['README.md', 'apps/README.md', ...inDocs.map((name) => `docs/${name}`)];
const wanted = process.argv.slice(2);
const pages = all.filter((name) => !wanted.length || wanted.some((part) => name.includes(part)));
if (!pages.length) throw new Error(`no page is called ${wanted.join(' or ')}`);
execFileSync(process.env.SUREFOOT, ['--version']);

const counts = { run: 0, exempt: 0 };
async function checkPages() {
  for (let name; (name = pages.shift());) {
    const [page, began] = [readPage(root, name), performance.now()];
    const flaws = [...mentionFlaws(page), ...(page.commands.length ? await runPage(page) : [])];
    counts.run += page.commands.length;
    counts.exempt += page.exempt.length;
    const seconds = Math.round((performance.now() - began) / 1000);
    console.log(`${flaws.length ? 'FAIL' : 'ok  '} ${name}: ${page.commands.length} commands in ${seconds} s`);
    for (const { line, text, reason } of page.exempt)
      console.log(`     line ${line} is not run, as ${reason}: ${text}`);
    for (const flaw of flaws) console.log(`     ${flaw}`);
    if (flaws.length) process.exitCode = 1;
  }
}
await Promise.all([checkPages(), checkPages()]);
console.log(`${counts.run} commands were run, and ${counts.exempt} were not`);
