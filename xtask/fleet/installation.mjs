// A server, its workers and a client.
import { join } from 'node:path';

import { Process, until } from './process.mjs';
import { freePort } from './services.mjs';

/** The caller's own settings must not lead to a real installation. */
export const plainEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(SUREFOOT|AWS)_/.test(name)),
);

/** @typedef {Awaited<ReturnType<typeof install>>} Installation */

/**
 * Without `workers`, the server has the slots itself.
 * @param {string} folder @param {string} name
 * @param {{ env?: Record<string, string>, workers?: number, slots: number }} shape
 */
export async function install(folder, name, { env = {}, workers: count = 0, slots }) {
  const start = (/** @type {string} */ role, /** @type {string} */ words) =>
    new Process(join(folder, `${name}-${role}.log`), process.env.SUREFOOT ?? 'surefoot', words.split(' '), {
      cwd: folder,
      env: { ...plainEnv, ...env, SUREFOOT_DATA: `${name}-${role}` },
    });
  const address = `127.0.0.1:${await freePort()}`;
  const server = start('server', `serve --listen ${address} --workers ${count ? 0 : slots}`);
  const key = await until("the server's first key", () => /\bsf_\w+/.exec(server.output())?.[0]);
  const ready = () => until('the server', async () => (await fetch(`http://${address}/readyz`)).ok);
  await ready();
  const workers = Array.from({ length: count }, (_, index) => start(`worker-${index}`, `worker --slots ${slots}`));

  /** @param {string} path @param {object} [body] @returns {Promise<any>} */
  async function call(path, body) {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    const sent = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`http://${address}/api/v1${path}`, { headers, ...sent });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  await until('the workers', async () => (await call('/status')).workers === Math.max(count, 1));
  return {
    url: `http://${address}`,
    key,
    server,
    workers,
    ready,
    call,
    /** Waits as long as the job goes forward. @param {string} id @param {number} runs @param {number} [pause] */
    async reach(id, runs, pause) {
      for (let done = -1; ;) {
        const moved = () => call(`/jobs/${id}`).then((job) => job.done > done && job);
        const job = await until(`more than ${done} verdicts`, moved, pause);
        if ((done = job.done) >= runs) return job;
        await new Promise((go) => setTimeout(go, pause ?? 50));
      }
    },
    stop: () => Promise.all([server, ...workers].map((process) => process.stop('SIGTERM'))),
  };
}
