// The system's Chromium, and exported tests that run in it without Playwright's test runner.
import { execSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';

import { chromium, expect } from '@playwright/test';

/** @param {string[]} hosts The only ones that it can reach. */
export function launchChromium(hosts = []) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync('command -v chromium').toString().trim(),
    args: [
      '--disable-gpu',
      `--host-resolver-rules=MAP * ~NOTFOUND${hosts.map((host) => `, EXCLUDE ${host}`).join('')}`,
    ],
  });
}

/**
 * Evaluates what `surefoot export --playwright` wrote, and returns its test and the settings for its context.
 * @param {string} source
 * @param {(...parts: any[]) => Promise<unknown>} step Stands in for `test.step`.
 */
export function loadExport(source, step) {
  const settings = {};
  /** @type {(fixtures: { page: import('playwright-core').Page, context: import('playwright-core').BrowserContext }) => Promise<void>} */
  let run;
  const test = (/** @type {any[]} */ ...parts) => (run = parts.at(-1));
  test.use = (/** @type {object} */ options) => Object.assign(settings, options);
  test.step = step;
  new Function('test', 'baseExpect', 'readFile', source.replace(/^import .*$/gm, ''))(test, expect, readFile);
  return { run, settings };
}
