// Recorded tests must get the same verdicts in Chromium and as imported journeys.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { expect } from '@playwright/test';

import { launchChromium } from '../common/chromium.mjs';
import { startApp } from '../common/servers.mjs';

/** Each test with its app, a seeded bug that it should catch, and words of the step that does. */
const TESTS = [
  ['edit-project.spec.ts', 'altitude', 'save-500', '$32,500'],
  ['attach-file.spec.js', 'altitude', 'optimistic-rollback', '2 of 3 tasks done'],
  ['check-out.spec.ts', 'foundry', 'total-ignores-quantity', '$189.00'],
  ['assign.spec.js', 'switchboard', 'assignee-not-saved', 'Ben Lindqvist'],
  ['pay-invoice.spec.ts', 'iframe-fixture', 'wrong-target-origin', 'INV-204 is paid'],
];

const out = mkdtempSync(join(tmpdir(), 'surefoot-imports-'));
process.on('exit', () => rmSync(out, { recursive: true }));
const browser = process.argv.includes('chromium') ? await launchChromium(['127.0.0.1', 'localhost']) : null;

/** What it prints, whatever its exit code. @param {string[]} words @returns {Promise<string>} */
async function surefoot(...words) {
  const { stdout, stderr } = await promisify(execFile)(process.env.SUREFOOT, words).catch((error) => error);
  if (!stdout) throw new Error(`surefoot ${words.join(' ')}: ${stderr}`);
  return stdout;
}

/** @typedef {(file: string, url: string) => Promise<{ verdict: string, reason?: string }>} Runner */

/** @type {Runner} */
async function asJourney(file, url) {
  const journey = (await surefoot('import', file, '--out', out)).slice('wrote '.length).trim();
  const site = ['--base-url', url, '--allow', url.replace('127.0.0.1', 'localhost')];
  const run = JSON.parse(await surefoot('run', journey, ...site, '--json', '--no-pictures', '--out', out));
  return { verdict: run.verdict, reason: `${readFileSync(journey, 'utf8').split('\n')[run.line - 1]}: ${run.reason}` };
}

/** @type {Runner} */
async function inChromium(file, url) {
  const source = readFileSync(file, 'utf8').replace('http://localhost:3000', new URL(url).origin);
  const [page, declare] = [await browser.newPage(), new Function('test', 'expect', source.replace(/^import .*/, ''))];
  /** @type {Promise<void>} */
  let outcome;
  declare((/** @type {string} */ _title, /** @type {Function} */ body) => (outcome = body({ page })), expect);
  const failed = (/** @type {Error} */ error) => ({ verdict: 'fail', reason: error.message });
  return outcome.then(() => ({ verdict: 'pass' }), failed).finally(() => page.close());
}

for (const [name, app, bug, words] of TESTS) {
  for (const runner of browser ? [inChromium, asJourney] : [asJourney]) {
    for (const flags of [[], ['--bug', bug]]) {
      const { url, stop } = await startApp(app, flags);
      const { verdict, reason } = await runner(join(import.meta.dirname, 'recorded', name), url).finally(stop);
      const isRight = flags.length ? verdict === 'fail' && reason.includes(words) : verdict === 'pass';
      console.log(`${isRight ? 'ok  ' : 'FAIL'} ${[name, ...flags, runner.name].join(' ')}: ${verdict}`);
      if (isRight) continue;
      console.log(reason);
      process.exitCode = 1;
    }
  }
}
await browser?.close();
