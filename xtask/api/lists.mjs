// `cargo xtask fleet lists [RUNS]`: how soon lists and status answer with so many runs stored, on both databases.
import { join } from 'node:path';

import { install } from '../fleet/installation.mjs';
import { execute, expecting, furnish } from './shop.mjs';

const [JOURNEYS, REQUESTS, LIMIT_MS] = [20, 200, 50];
const DAY_MS = 86_400_000;
const ON_SQLITE = 'import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=60).executescript(sys.argv[2])';
const COPIED =
  'verdict, worker, failed_step, reason, path, digest, wall_ms, started_at, finished_at, progress_json, report_json';

/**
 * Running them all would take hours, so the waiting runs get copies of two real results. One in ten fails.
 * @param {string} pass @param {string} failure
 */
const settle = (pass, failure) => `
  UPDATE runs SET state = 'done', sequence = number + 1, (${COPIED}) = (SELECT ${COPIED} FROM runs it
    WHERE it.id = CASE WHEN runs.seed % 10 = 0 THEN '${failure}' ELSE '${pass}' END) WHERE state = 'queued';
  UPDATE jobs SET failed = (SELECT COUNT(*) FROM runs WHERE job_id = jobs.id AND verdict = 'fail')
    WHERE finished_at IS NULL;
  UPDATE jobs SET passed = total - failed, waiting = 0, sequence = total, started_at = created_at,
    finished_at = created_at, created_at = created_at - seed % 30 * ${DAY_MS} WHERE finished_at IS NULL;`;

/** A tenth of the runs in one job, a tenth in jobs of one, and the rest in jobs of 100. @param {number} runs */
function sizes(runs) {
  const tenth = Math.ceil(runs / 10);
  return [tenth, ...Array(Math.ceil((tenth * 8) / 100)).fill(100), ...Array(tenth).fill(1)];
}

/**
 * @param {string} folder @param {string} name @param {number} runs @param {Record<string, string>} env
 * @param {(text: string) => Promise<unknown>} sql
 */
async function measure(folder, name, runs, env, sql) {
  const site = await install(folder, name, { env, slots: 1 });
  const { url, pass, failure } = await furnish(site, folder, name, env);
  /** @type {[{ id: string, name: string }[], { id: string }[]]} */
  const [journeys, jobs] = [[], []];
  for (let index = 0; index < JOURNEYS; index++)
    journeys.push(await site.call('/journeys', { name: `shop-${index}`, text: expecting('Shop') }));
  const submit = (/** @type {number} */ repeats) =>
    site.call('/jobs', { journey: journeys[jobs.length % JOURNEYS].id, base_url: url, repeats });
  for (const repeats of sizes(runs))
    if (jobs.push(await submit(repeats)) % 200 === 0) await sql(settle(pass.id, failure.id));
  await sql(settle(pass.id, failure.id));
  await submit(Math.ceil(runs / 10));

  const [[large], middle] = [jobs, jobs[Math.floor(jobs.length / 20)]];
  const [deep] = (await site.call(`/jobs/${middle.id}/runs`)).items;
  const paths = {
    status: '/status',
    'a job': `/jobs/${large.id}`,
    'a run': `/runs/${deep.id}`,
    journeys: '/journeys',
    jobs: '/jobs',
    'jobs of a journey': `/jobs?journey=${journeys[3].id}`,
    'jobs that are running': '/jobs?state=running',
    'jobs that were cancelled': '/jobs?state=cancelled',
    runs: '/runs',
    'runs, a deep page': `/runs?cursor=${deep.id}`,
    'runs that failed': '/runs?verdict=fail',
    'runs of a journey': `/runs?journey=${journeys[3].name}`,
    'runs of a journey, none found': `/runs?journey=${journeys[3].name}&verdict=blocked`,
    'runs of the large job': `/jobs/${large.id}/runs`,
    'its runs, none found': `/jobs/${large.id}/runs?verdict=blocked`,
    audit: '/audit',
    'flakiness over 30 days': '/flakiness',
  };
  /** @type {Record<string, number>} */
  const p95 = {};
  for (const [what, path] of Object.entries(paths)) {
    const times = [];
    while (times.length < REQUESTS) {
      const began = performance.now();
      await site.call(path);
      times.push(performance.now() - began);
    }
    p95[what] = times.sort((a, b) => a - b)[Math.ceil(REQUESTS * 0.95) - 1];
  }
  /** @type {{ runs: number }[]} */
  const totals = (await site.call('/flakiness')).items;
  const stored = totals.reduce((sum, journey) => sum + journey.runs, 0);
  console.log(
    `${name}: ${stored} runs with a verdict in ${jobs.length + 2} jobs, and ${(await site.call('/status')).queued} queued`,
  );
  await site.stop();
  return p95;
}

/** @param {string} folder @param {import('../fleet/services.mjs').Services} services @param {number} runs */
export async function measureLists(folder, services, runs) {
  const file = join(folder, 'sqlite-server/surefoot.db');
  const sqlite = await measure(folder, 'sqlite', runs, {}, (text) => execute('python3', ['-c', ON_SQLITE, file, text]));
  const env = await services.installation('postgresql');
  const postgres = await measure(folder, 'postgresql', runs, env, (text) =>
    services.database.sql(env.SUREFOOT_DATABASE, text),
  );
  console.log(`\n| p95 of ${REQUESTS} requests, ms | SQLite | PostgreSQL |\n|---|--:|--:|`);
  for (const what in sqlite) console.log(`| ${what} | ${sqlite[what].toFixed(1)} | ${postgres[what].toFixed(1)} |`);
  const slow = Object.keys(sqlite).filter((what) => Math.max(sqlite[what], postgres[what]) > LIMIT_MS);
  if (slow.length) throw new Error(`over ${LIMIT_MS} ms: ${slow.join('; ')}`);
}
