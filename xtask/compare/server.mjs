// Starts an app by its app.sh.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const START_TIMEOUT_MS = 180_000;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/**
 * The further origins that an app's args.txt allows, each written as `--allow ORIGIN`.
 * @param {string} folder @param {number} port
 */
export function originsOf(folder, port) {
  const file = resolve(folder, 'args.txt');
  const text = existsSync(file) ? readFileSync(file, 'utf8').replaceAll('{{port}}', String(port)) : '';
  return Array.from(text.matchAll(/--allow\s+(\S+)/g), ([, origin]) => origin);
}

/** @param {string} url */
const answers = (url) =>
  fetch(url, { redirect: 'manual' }).then(
    ({ status }) => status < 500,
    () => false,
  );

/**
 * Does `work` against the app with fresh data.
 * @template T @param {string} folder @param {number} port @param {(url: string) => Promise<T>} work
 */
export async function withServer(folder, port, work) {
  const [script, url] = [resolve(folder, 'app.sh'), `http://127.0.0.1:${port}`];
  execFileSync(script, ['install'], { stdio: ['ignore', 'ignore', 'inherit'] });
  const server = spawn(script, ['serve', String(port)], { stdio: 'ignore' });
  const ended = once(server, 'exit');
  try {
    for (const end = Date.now() + START_TIMEOUT_MS; !(await answers(url)); await sleep(250)) {
      if (server.exitCode !== null || Date.now() > end) throw new Error(`\`${script} serve ${port}\` did not start`);
    }
    return await work(url);
  } finally {
    server.kill();
    await ended;
  }
}
