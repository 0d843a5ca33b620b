// A process that holds one peer browser, and runs an exported test in a fresh context for each message.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

import { chromium } from '@playwright/test';

import { launchChromium, loadExport } from '../common/chromium.mjs';
import { freePort } from '../compare/server.mjs';

async function launchLightpanda() {
  const port = await freePort();
  const env = { ...process.env, LIGHTPANDA_DISABLE_TELEMETRY: 'true' };
  const flags = ['serve', '--host', '127.0.0.1', '--port', `${port}`];
  const server = spawn(process.env.LIGHTPANDA, flags, { env, stdio: 'ignore' });
  process.on('exit', () => server.kill('SIGKILL'));
  for (let tries = 0; ; tries++) {
    try {
      return await chromium.connectOverCDP(`ws://127.0.0.1:${port}`);
    } catch (error) {
      if (tries === 200) throw error;
      await sleep(25);
    }
  }
}

const browser = await (process.argv[2] === 'lightpanda'
  ? launchLightpanda()
  : launchChromium(['127.0.0.1', 'localhost']));

/**
 * Says how many of the journey's own steps passed, and why the next did not.
 * @param {{ source: string, baseURL: string }} job
 */
async function run({ source, baseURL }) {
  let [depth, steps] = [0, 0];
  const test = loadExport(source, async (title, perform) => {
    depth++;
    await perform();
    if (--depth === 0 && parseInt(title) === steps + 1) steps++;
  });
  try {
    const context = await browser.newContext({ baseURL, ...test.settings });
    await test.run({ page: await context.newPage(), context }).finally(() => context.close());
    return { steps };
  } catch (error) {
    return { steps, failure: error.message.split('\n')[0] };
  }
}

process.on('message', async (/** @type {any} */ job) => {
  const outcome = await run(job);
  // When one of two runs fails, nobody waits for the other.
  if (process.connected) process.send({ id: job.id, ...outcome });
});
process.on('disconnect', () => browser.close().finally(() => process.exit()));
process.send({ id: 'ready' });
