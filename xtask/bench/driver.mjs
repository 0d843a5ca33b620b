// A process that holds one peer browser, and runs an exported test in a fresh context for each message.
import { execSync, spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

import { chromium, expect } from '@playwright/test';

import { freePort } from '../compare/server.mjs';

function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync('command -v chromium').toString().trim(),
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'],
  });
}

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

const browser = await (process.argv[2] === 'lightpanda' ? launchLightpanda() : launchChromium());

/**
 * Says how many of the journey's own steps passed, and why the next did not.
 * @param {{ source: string, baseURL: string }} job
 */
async function run({ source, baseURL }) {
  const settings = { baseURL };
  /** @type {(fixtures: object) => Promise<void>} */
  let body;
  let [depth, steps] = [0, 0];
  const test = (/** @type {any[]} */ ...parts) => (body = parts.at(-1));
  test.use = (/** @type {object} */ options) => Object.assign(settings, options);
  test.step = async (/** @type {string} */ title, /** @type {() => Promise<void>} */ perform) => {
    depth++;
    await perform();
    if (--depth === 0 && parseInt(title) === steps + 1) steps++;
  };
  new Function('test', 'baseExpect', 'readFile', source.replace(/^import .*$/gm, ''))(test, expect, readFile);
  try {
    const context = await browser.newContext(settings);
    await body({ page: await context.newPage(), context }).finally(() => context.close());
    return { steps };
  } catch (error) {
    return { steps, failure: error.message.split('\n')[0] };
  }
}

process.on('message', async (/** @type {any} */ job) => process.send({ id: job.id, ...(await run(job)) }));
process.on('disconnect', () => browser.close().finally(() => process.exit()));
process.send({ id: 'ready' });
