// Checks the goal tasks of apps/goals, and that healing hides none of the seeded bugs.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, scratch, surefoot, withApp } from './harness.mjs';
import { find, retrace, standIn } from './stand-in.mjs';

const APPS = ['altitude', 'foundry', 'switchboard', 'iframe-fixture'];
/** What is added to a locked step's target, so that it needs healing. */
const STALE = ' as it once was';
/** A lock file can include no journey, and can give a sensitive field only a secret. */
const UNLOCKABLE = /^\d+\. (Do |Fill in "(Password|Card number|One-time code)")/;

const folder = scratch();
for (const part of ['goals', ...APPS.map((app) => `${app}/journeys`)]) {
  cpSync(join(root, 'apps', part), join(folder, part), { recursive: true });
}
const read = (/** @type {string} */ file) => readFileSync(join(folder, file), 'utf8');
const write = (/** @type {string} */ file, /** @type {string} */ text) => writeFileSync(join(folder, file), text);
const lines = (/** @type {string} */ out) => out.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));

/** The steps of a journey's locked goals. @param {string} file @returns {Promise<any[]>} */
async function lockedSteps(file) {
  const { nodes } = JSON.parse(await surefoot(folder, ['check', file, '--json']));
  return nodes.flatMap((/** @type {any} */ node) => node.step?.intent.goal?.locked ?? []);
}

/** @type {(opening: string) => import('./stand-in.mjs').Script} */
let start;
const environments = APPS.map((app) => `[environments.${app}]\n`).join('');
write('surefoot.toml', environments + (await standIn((opening) => start(opening))));

/** @type {Record<string, [number, number]>} */
const tallies = {};
let healerCalled = 0;
/** @param {string} claim @param {boolean} holds @param {any} run */
function judge(claim, holds, run) {
  const [held, all] = tallies[claim] ?? [0, 0];
  tallies[claim] = [held + Number(holds), all + 1];
  const detail = holds ? '' : `: ${run.verdict}: ${run.reason} ${run.warnings ?? ''}`;
  console.log(`${holds ? 'ok  ' : 'FAIL'} ${claim}: ${run.file}${detail}`);
  if (!holds) process.exitCode = 1;
}

/** @param {string} app @param {string[]} flags */
async function checkTasks(app, flags) {
  for (const name of readdirSync(join(folder, 'goals', app)).filter((file) => file.endsWith('.md'))) {
    const file = join('goals', app, name);
    const steps = await lockedSteps(file);
    start = () => retrace(steps);
    const bench = ['bench', 'planners', file, '--with-locks', '--repeat', '1', '--json', ...flags];
    const [planned, locked] = JSON.parse(await surefoot(folder, bench)).runs;
    judge('tasks that a script solves through the planning loop', planned.verdict === 'pass', planned);
    judge('tasks that their lock files solve', locked.verdict === 'pass', locked);
    write(file, read(file).replace(/(## Goal\n\d+\. ).*/, '$1Reload'));
    const [idle] = lines(await surefoot(folder, ['run', file, '--json', ...flags]));
    judge('tasks that fail when nothing is done', idle.verdict === 'fail' && /Expect/.test(idle.reason), idle);
  }
}

/**
 * Turns the steps around `failedStep`, as far as they can be locked, into one locked goal in which every click and fill needs healing.
 * Returns the new journey's file.
 * @param {string} file @param {number} failedStep
 */
function asGoal(file, failedStep) {
  const all = read(file).split('\n');
  const numbered = (/** @type {string} */ line) => parseInt(line) || 0;
  const first = all.findLastIndex((line) => UNLOCKABLE.test(line) && numbered(line) < failedStep) + 1;
  const later = all.slice(first).filter(numbered);
  const end = later.findIndex((line) => UNLOCKABLE.test(line));
  const steps = later.slice(0, end < 0 ? undefined : end).map((line) => line.replace(/^\d+\. /, ''));
  const stale = (/** @type {string} */ step) => step.replace(/^((?:Click|Fill in)(?: the)? "[^"]+)/, `$1${STALE}`);
  const goal = file.replace(/\.md$/, `-${failedStep}-goal`);
  write(`${goal}.md`, `${all.slice(0, first || all.findIndex(numbered)).join('\n')}\n- Carry on\n`);
  write(`${goal}.lock`, `format = 1\n[[goal]]\ntext = "Carry on"\nsteps = ${JSON.stringify(steps.map(stale))}\n`);
  return `${goal}.md`;
}

/** It knows each control's true name and never gives up: failing that, it tries any. @param {any[]} steps @param {string} opening */
function* healer(steps, opening) {
  const [detail] = Object.values(steps.find(({ text }) => opening.includes(`broken step: ${text}\n`)).intent.act);
  const target = detail.target ?? detail;
  const id = yield* find({ ...target, locator: { name: target.locator.name.replace(STALE, '') } });
  for (const candidate of [id, 1, 2, 3, 4, 5]) yield /** @type {[string, object]} */ (['retarget', { id: candidate }]);
}

/** @param {string} app @param {string[]} sound The flags for a server without bugs. */
async function checkBugs(app, sound) {
  for (const bug of JSON.parse(readFileSync(join(root, 'apps', app, 'bugs.json'), 'utf8'))) {
    const run = async (/** @type {string[]} */ flags) => {
      const file = asGoal(join(app, 'journeys', bug.journey), bug.failed_step);
      const steps = await lockedSteps(file);
      start = (opening) => healer(steps, opening);
      return lines(await surefoot(folder, ['run', file, '--json', ...flags]))[0];
    };
    const [without, faulty] = [await run(sound), await withApp(app, [bug.name], run)];
    judge('stale lock files that pass without their bug', without.verdict === 'pass', without);
    judge('stale lock files that fail with their bug', faulty.verdict === 'fail', faulty);
    if (faulty.planning) healerCalled += 1;
  }
}

for (const check of [checkBugs, checkTasks]) {
  for (const app of APPS) await withApp(app, [], (flags) => check(app, flags));
}
for (const [claim, [held, all]] of Object.entries(tallies)) console.log(`${held} of ${all}: ${claim}`);
console.log(`The healer was called in ${healerCalled} of the runs with a bug.`);
