// One job must end with one verdict for each run, while every part of the platform is killed and started again.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

import { install } from './installation.mjs';
import { until } from './process.mjs';

const [WORKERS, SLOTS, LEASE_S] = [3, 2, 3];
const DOWN_MS = 1000;
const RUNS_FOR_A_ROUND = 2500;
const JOURNEY = '# Greet\n\n1. Go to "/"\n2. Expect to see "Hello"\n';

/** A page that counts its visits, and can keep visitors waiting. */
async function startPage() {
  let [visits, waiting, gate] = [0, 0, Promise.resolve()];
  const server = createServer(async (request, response) => {
    visits += Number(request.url === '/');
    waiting++;
    await gate;
    waiting--;
    response.setHeader('content-type', 'text/html').end('<!doctype html><h1>Hello</h1>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`,
    visits: () => visits,
    stop: () => server.close().closeAllConnections(),
    /** Does `harm` when so many runs are under way, or after a few seconds. @param {number} runs @param {() => unknown} harm */
    async during(runs, harm) {
      let open = () => {};
      gate = new Promise((resolve) => (open = resolve));
      for (let tries = 0; waiting < runs && tries < 200; tries++) await sleep(20);
      await harm();
      open();
    },
  };
}

/** @param {string} folder @param {import('./services.mjs').Services} services @param {number} runs */
export async function killTest(folder, services, runs) {
  const { database, queue } = services;
  const env = { ...(await services.installation('killed')), SUREFOOT_LEASE: `${LEASE_S}s` };
  const fleet = await install(folder, 'killed', { env, workers: WORKERS, slots: SLOTS });
  const rows = (/** @type {string} */ query) => database.rows(env.SUREFOOT_DATABASE, query);
  const page = await startPage();
  const [killed, frozen, drained] = fleet.workers;
  /** @type {Promise<unknown>[]} */
  const later = [];

  /** @param {() => unknown} kill @param {() => unknown} start */
  const outage = (kill, start) => async () => {
    await page.during(1, kill);
    await sleep(DOWN_MS);
    await start();
    await fleet.ready();
  };
  const idOf = (/** @type {typeof killed} */ worker) => worker.events().findLast((event) => event.sandbox).worker;
  /** @type {Record<string, () => Promise<unknown>>} */
  const harms = {
    'a worker is killed': () => page.during(WORKERS * SLOTS, () => killed.stop().then(() => killed.start())),
    'the server is killed': outage(
      () => fleet.server.stop(),
      () => fleet.server.start(),
    ),
    'the queue is killed': outage(
      () => queue.server.stop(),
      () => queue.server.start(),
    ),
    'the database is killed': outage(database.crash, database.restart),
    'the queue is killed and loses its files': outage(
      () => queue.server.stop().then(queue.wipe),
      () => queue.server.start(),
    ),
    'a worker freezes until its runs are given up': async () => {
      await page.during(WORKERS * SLOTS, () => frozen.child.kill('SIGSTOP'));
      const held = `SELECT id FROM runs WHERE state = 'running' AND worker = '${idOf(frozen)}'`;
      const givenUp = until('its runs to be given up', async () => !(await rows(held)).length, 500);
      later.push(givenUp.then(() => frozen.child.kill('SIGCONT')));
    },
    'a worker drains': async () => {
      await page.during(1, () => drained.child.kill('SIGTERM'));
      assert.equal((await drained.ended)[0], 0, 'a drained worker exits with 0');
      drained.start();
    },
  };

  const began = Date.now();
  const schedule = Array.from({ length: Math.ceil(runs / RUNS_FOR_A_ROUND) }, () => Object.entries(harms)).flat();
  const { id } = await fleet.call('/jobs', {
    source: { text: JOURNEY },
    base_url: page.url,
    repeats: runs,
    retries: 10,
  });
  for (const [index, [name, harm]] of schedule.entries()) {
    const { done } = await fleet.reach(id, Math.floor((0.7 * runs * (index + 1)) / schedule.length));
    assert.ok(done < runs, `the job ended before ${name}; give it more runs`);
    console.log(`  after ${done} verdicts, ${name}`);
    await harm();
  }
  const job = await fleet.reach(id, runs, 200);
  await Promise.all(later);

  const listed = [];
  for (let cursor = ''; cursor !== null;) {
    const { items, next } = await fleet.call(`/jobs/${id}/runs?limit=200${cursor && `&cursor=${cursor}`}`);
    listed.push(...items);
    cursor = next;
  }
  const unsound = listed.filter(
    (run, index) => run.index !== index || run.verdict !== 'pass' || run.artifacts === 'none',
  );
  assert.deepEqual(unsound.slice(0, 5), [], 'each run passes and has its artifact');
  assert.deepEqual([listed.length, job.state, job.counts.pass, job.done], [runs, 'done', runs, runs]);
  const retried = listed.filter((run) => run.attempt > 1);
  for (const run of [...retried, listed[0], listed.at(-1)]) await fleet.call(`/runs/${run.id}/artifacts`);

  // Once they have stopped, no verdict can still be on its way.
  assert.deepEqual(await fleet.stop(), Array(WORKERS + 1).fill(0));
  page.stop();
  const events = fleet.workers.flatMap((worker) => worker.events());
  const accepted = events.filter((event) => event.message === 'run ended');
  const refused = events.filter((event) => event.message.includes('given up for lost'));
  const [tally] = await rows(`SELECT passed, lost, sequence, waiting + active AS open,
    (SELECT COUNT(DISTINCT sequence) FROM runs) AS ends, (SELECT COUNT(*) FROM lost_attempts) AS losses FROM jobs`);
  const lost = retried.reduce((total, run) => total + run.attempt - 1, 0);
  assert.deepEqual(tally, { passed: runs, lost, sequence: runs, open: 0, ends: runs, losses: lost });
  assert.equal(new Set(accepted.map((event) => event.run)).size, accepted.length, 'no run has two verdicts');
  assert.ok(lost > 0, 'some run was under way on a worker that was lost');
  assert.ok(page.visits() >= runs && page.visits() <= runs + lost, `only a lost run is made again: ${page.visits()}`);
  console.log(
    `${runs} runs have ${runs} verdicts after ${schedule.length} disruptions, in ${Math.round((Date.now() - began) / 1000)} s.`,
    `${lost} attempts were lost and made again, and ${refused.length} late verdicts were refused.`,
  );
}
