// `cargo xtask fleet`: starts the services, and does one thing with them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { measureLists } from '../api/lists.mjs';
import { measureCost } from './cost.mjs';
import { killTest } from './kill.mjs';
import { stopAll } from './process.mjs';
import { startServices } from './services.mjs';

const USAGE = 'usage: cargo xtask fleet [kill [RUNS] | cost [RUNS] [JOURNEY] | lists [RUNS] | with COMMAND...]';
const FEW_RUNS = 200;
const LOG_LINES = 15;

/** @param {string | undefined} text @param {number} usual */
function count(text, usual) {
  const runs = text === undefined ? usual : Number(text.replace(/[,_]/g, ''));
  if (!(Number.isInteger(runs) && runs > 0)) throw new Error(USAGE);
  return runs;
}

/** @param {string[]} command @param {Record<string, string>} env */
async function run([program, ...words], env) {
  const [code] = await once(spawn(program, words, { env: { ...process.env, ...env }, stdio: 'inherit' }), 'exit');
  if (code !== 0) throw new Error(`${program} ended with ${code}`);
}

const [task, ...rest] = process.argv.slice(2);
if (!['test', 'kill', 'cost', 'lists', 'with'].includes(task)) throw new Error(USAGE);
const folder = mkdtempSync(join(tmpdir(), 'surefoot-fleet-'));
// PostgreSQL may run as another user.
chmodSync(folder, 0o711);
const finish = (/** @type {number} */ code) =>
  stopAll().then(() => {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    process.exit(code);
  });
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => finish(130));
process.on('uncaughtException', fail);

/** @param {unknown} error */
function fail(error) {
  for (const log of readdirSync(folder).filter((name) => name.endsWith('.log'))) {
    const lines = readFileSync(join(folder, log), 'utf8').split('\n');
    const notable = lines.filter((line) => !/"(run ended|request)"/.test(line));
    console.error(`--- ${log}\n${notable.slice(-LOG_LINES).join('\n')}`);
  }
  console.error(error);
  return finish(1);
}

async function main() {
  const services = await startServices(folder);
  if (task === 'test' || task === 'with') await run(rest, services.testEnv);
  if (task === 'test' || task === 'kill')
    await killTest(folder, services, task === 'test' ? FEW_RUNS : count(rest[0], 10_000));
  if (task === 'cost')
    await measureCost(folder, services, count(rest[0], 200), rest[1] ?? 'apps/altitude/journeys/soak.md');
  if (task === 'lists') await measureLists(folder, services, count(rest[0], 100_000));
}

await main().then(() => finish(0), fail);
