// Counts the tokens of the page state that a model is sent over ../shared/corpus, beside Playwright's snapshots of
// the same steps. docs/mcp.md gives the method.
//
//   cargo xtask tokens [APP...]
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { originsOf } from '../compare/server.mjs';

const SHARED = resolve('../shared');
const SAVED = resolve('target/tokens');
// 1280x720 at high detail is six tiles of 170 tokens, and 85 more, by OpenAI's rule for the models of this tokenizer.
const SCREENSHOT = 6 * 170 + 85;
const GOALS = ['none', 'headings'];

/** @typedef {{ step: number, acts: boolean, needs: number, missed: number, indirect: number, sent: string[], requests: string[] }} Turn */

const { serve } = await import(pathToFileURL(join(SHARED, 'serve.mjs')).href);
const tokens = (/** @type {string[]} */ texts) => texts.reduce((sum, text) => sum + encode(text).length, 0);
const lines = (/** @type {string} */ text) => text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));

/**
 * Runs an app's journey with a command, on fresh data, and returns what that prints.
 * @param {string} app @param {string} program @param {string[]} command
 */
async function onApp(app, program, command, { journey = join(SHARED, 'corpus', app, 'journey.md'), env = {} } = {}) {
  const folder = join(SHARED, 'corpus', app);
  const server = await serve(folder);
  try {
    const allowed = originsOf(folder, server.port).flatMap((origin) => ['--allow', origin]);
    const all = [...command, journey, '--base-url', server.url, ...allowed];
    return (await promisify(execFile)(program, all, { maxBuffer: 1 << 26, env: { ...process.env, ...env } })).stdout;
  } finally {
    await server.stop();
  }
}

/**
 * Chromium is slow to ask and its answers do not depend on Surefoot, so they are saved. The reference runner stops at
 * a step that closes its tab, and then there are only the snapshots before that.
 * @param {string} app @returns {Promise<{ step: number, snapshot: string }[]>}
 */
async function snapshots(app) {
  const file = join(SAVED, `${app}.playwright.jsonl`);
  if (!existsSync(file)) {
    rmSync(`${file}.partial`, { force: true });
    await onApp(app, 'node', [join(SHARED, 'oracle/run.mjs'), '--aria', `${file}.partial`]).catch((error) => {
      console.error(`${app}: the reference runner stopped early: ${error.stdout}`);
    });
    renameSync(`${file}.partial`, file);
  }
  return lines(readFileSync(file, 'utf8'));
}

/**
 * A model may give a password field only a secret, so this copies the journey with its passwords as secrets.
 * @param {string} app
 */
function withSecrets(app) {
  cpSync(join(SHARED, 'corpus', app), join(SAVED, app), { recursive: true });
  const journey = join(SAVED, app, 'journey.md');
  /** @type {Record<string, string>} */
  const env = {};
  const text = readFileSync(journey, 'utf8').replace(/("Password[^"]*".* with )"(.*)"/g, (_, step, password) => {
    const name = `P${Object.keys(env).length}`;
    env[`SUREFOOT_SECRET_${name}`] = password;
    return `${step}"{{secret.${name}}}"`;
  });
  writeFileSync(journey, text);
  return { journey, env };
}

/** @param {string} app @param {string} goal */
async function measure(app, goal) {
  const theirs = await snapshots(app);
  const output = await onApp(app, process.env.SUREFOOT, ['views', '--goal', goal], withSecrets(app));
  writeFileSync(join(SAVED, `${app}.${goal}.jsonl`), output);
  /** @type {Turn[]} */
  const turns = lines(output);
  const compared = turns.slice(0, turns.findIndex(({ step }) => step === theirs.at(-1).step) + 1);
  const actions = compared.filter((turn) => turn.acts).map((turn) => turn.step);
  if (String(actions) !== String(theirs.map(({ step }) => step))) throw new Error(`${app}: the steps differ`);
  return {
    actions: actions.length,
    'not compared': turns.filter((turn) => turn.acts).length - actions.length,
    playwright: tokens(theirs.map(({ snapshot }) => snapshot)),
    surefoot: tokens(compared.flatMap((turn) => [...turn.sent, ...turn.requests])),
    needed: turns.reduce((sum, turn) => sum + turn.needs, 0),
    requests: turns.flatMap((turn) => turn.requests).length,
    'without own id': turns.reduce((sum, turn) => sum + turn.indirect, 0),
    missed: turns.reduce((sum, turn) => sum + turn.missed, 0),
  };
}

mkdirSync(SAVED, { recursive: true });
const apps = process.argv.length > 2 ? process.argv.slice(2) : readdirSync(join(SHARED, 'corpus'));
for (const goal of GOALS) {
  /** @type {Record<string, Record<string, number>>} */
  const table = {};
  /** @type {Record<string, number>} */
  const all = {};
  for (const app of apps) {
    table[app] = await measure(app, goal);
    for (const [name, count] of Object.entries(table[app])) all[name] = (all[name] ?? 0) + count;
  }
  console.log(`\nGoal words: ${goal}`);
  console.table({ ...table, all });
  const [ours, theirs] = [all.surefoot / all.actions, all.playwright / all.actions];
  const share = (/** @type {number} */ whole) => `1/${(whole / ours).toFixed(1)}`;
  console.log(`${ours.toFixed(0)} tokens an action: ${share(theirs)} of Playwright's ${theirs.toFixed(0)},`);
  console.log(`and ${share(SCREENSHOT)} of a screenshot's ${SCREENSHOT}. Out of reach: ${all.missed}.`);
  if (ours * 10 > theirs || ours * 5 > SCREENSHOT || all.missed) process.exitCode = 1;
}
