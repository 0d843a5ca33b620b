import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import altitude from './altitude/app.mjs';
import foundry from './foundry/app.mjs';
import iframeFixture from './iframe-fixture/app.mjs';
import switchboard from './switchboard/app.mjs';

const ROOT = join(import.meta.dirname, '..');

/** @type {Map<string, import('./types.js').App<any>>} */
export const APPS = new Map(
  Object.entries({ altitude, switchboard, foundry, 'iframe-fixture': iframeFixture }),
);

/** @param {string} app */
export const distOf = (app) => join(ROOT, app, 'dist');

/**
 * The names that `--bug` accepts.
 * @param {string} app
 * @returns {string[]}
 */
export function switchesOf(app) {
  return ['bugs.json', 'races.json']
    .flatMap((file) => JSON.parse(readFileSync(join(ROOT, app, file), 'utf8')))
    .map(({ name }) => name);
}
