// The CPU that the platform adds to the same runs made by `surefoot run`.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

import { cpuMs, endedCpuMs, sum } from '../bench/usage.mjs';
import { startApp } from '../common/servers.mjs';
import { install, plainEnv } from './installation.mjs';

const [AT_ONCE, ROUNDS, WARM_UP] = [2, 3, 8];
const MOST_ADDED = 0.2;
const A_MILLION_AN_HOUR = 1e6 / 3600;

/** @typedef {(url: string, runs: number) => Promise<Record<string, number>>} Way Runs, and gives each part's CPU. */

const median = (/** @type {number[]} */ numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** @param {string} folder @param {string} journey @returns {Way} */
const locally = (folder, journey) => async (url, runs) => {
  const env = { ...plainEnv, SUREFOOT_KEY: 'a key for this measurement alone', SUREFOOT_CACHE: join(folder, 'cache') };
  const words = ['run', journey, '--base-url', url, '--repeat', `${runs}`, '--jobs', `${AT_ONCE}`, '--json'];
  const before = endedCpuMs();
  await promisify(execFile)(process.env.SUREFOOT ?? 'surefoot', words, { cwd: folder, env, maxBuffer: 1 << 28 });
  return { run: endedCpuMs() - before };
};

/**
 * @param {import('./installation.mjs').Installation} installation @param {string} journey
 * @param {Record<string, import('./process.mjs').Process[]>} parts @returns {Way}
 */
const through = (installation, journey, parts) => async (url, runs) => {
  const read = (/** @type {string} */ path) => readFileSync(join(dirname(journey), path), 'utf8');
  const others = readdirSync(dirname(journey), { recursive: true, encoding: 'utf8' });
  const files = others.filter((path) => path.endsWith('.md') && path !== basename(journey));
  const name = basename(journey);
  const source = { name, text: read(name), files: Object.fromEntries(files.map((path) => [path, read(path)])) };
  const used = () => Object.values(parts).map((processes) => sum(processes.map(({ child }) => cpuMs(child.pid))));
  const before = used();
  const { id } = await installation.call('/jobs', { source, base_url: url, repeats: runs });
  assert.equal((await installation.reach(id, runs, 1000)).counts.pass, runs);
  const after = used();
  return Object.fromEntries(Object.keys(parts).map((part, index) => [part, after[index] - before[index]]));
};

/**
 * @param {string} folder @param {import('./services.mjs').Services} services @param {number} runs
 * @param {string} journey In `apps/APP/journeys`.
 */
export async function measureCost(folder, services, runs, journey) {
  journey = resolve(journey);
  const env = await services.installation('measured');
  const alone = await install(folder, 'alone', { slots: AT_ONCE });
  const fleet = await install(folder, 'measured', { env, workers: AT_ONCE, slots: 1 });
  const ways = {
    'surefoot run': locally(folder, journey),
    'a server alone': through(alone, journey, { server: [alone.server] }),
    'a fleet': through(fleet, journey, {
      workers: fleet.workers,
      server: [fleet.server],
      PostgreSQL: [services.database.server],
      NATS: [services.queue.server],
      SeaweedFS: [services.storage.server],
    }),
  };
  const stored = async () => {
    const tables = 'SELECT SUM(pg_total_relation_size(relid)) FROM pg_stat_user_tables';
    const query = `SELECT (${tables}) AS database, SUM(stored_bytes) AS artifacts FROM tenants`;
    return (await services.database.rows(env.SUREFOOT_DATABASE, query))[0];
  };
  const empty = await stored();
  /** @type {Record<string, Record<string, number>[]>} */
  const rounds = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, way] of Object.entries(ways)) {
      const app = await startApp(basename(resolve(journey, '../..')));
      try {
        await way(app.url, WARM_UP);
        (rounds[name] ??= []).push(await way(app.url, runs));
      } finally {
        await app.stop();
      }
    }
  }

  const [full, count] = [await stored(), ROUNDS * (runs + WARM_UP)];
  const [database, artifact] = ['database', 'artifacts'].map((part) => (full[part] - empty[part]) / count / 1000);
  const added = tabulate(rounds, runs);
  console.log(
    `\nA run stores ${database.toFixed(1)} kB in the database and ${artifact.toFixed(1)} kB as its artifact.`,
  );
  assert.ok(added <= MOST_ADDED, `the platform adds more than ${100 * MOST_ADDED}%`);
}

/**
 * Prints Markdown, and returns the most that a way adds to the first.
 * @param {Record<string, Record<string, number>[]>} rounds @param {number} runs
 */
function tabulate(rounds, runs) {
  const total = (/** @type {Record<string, number>} */ parts) => sum(Object.values(parts));
  const local = median(Object.values(rounds)[0].map(total));
  /** @param {string} name @param {number[]} all @param {string} note */
  const row = (name, all, note = '') => {
    const [least, middle, most] = [Math.min(...all), median(all), Math.max(...all)].map((ms) => ms / runs);
    const cores = (middle / 1000) * A_MILLION_AN_HOUR;
    console.log(
      `| ${name} | ${middle.toFixed(1)} (${least.toFixed(1)} to ${most.toFixed(1)}) | ${note} | ${cores.toFixed(1)} |`,
    );
  };
  console.log('| | CPU of a run, ms | Added | Cores for a million an hour |\n|---|---|---|---|');
  const shares = Object.entries(rounds).map(([name, all], index) => {
    const [added, parts] = [median(all.map(total)) / local - 1, Object.keys(all[0])];
    row(name, all.map(total), index ? `${(100 * added).toFixed(1)}%` : '');
    for (const part of parts.length > 1 ? parts : [])
      row(
        `its ${part}`,
        all.map((it) => it[part]),
      );
    return added;
  });
  return Math.max(...shares);
}
