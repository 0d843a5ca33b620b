// One page on loopback, and the real runs on it that the checks of the API start from.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';

import { plainEnv } from '../fleet/installation.mjs';

export const execute = promisify(execFile);

/** @param {string} word */
export const expecting = (word) => `---\ntimeout: 200ms\n---\n# Shop\n\n1. Go to "/"\n2. Expect to see "${word}"\n`;

/**
 * Runs a journey that passes and one that fails. Then the tenant gets no more turns, so no later job ever runs.
 * @param {import('../fleet/installation.mjs').Installation} site @param {string} folder @param {string} name
 * @param {Record<string, string>} env
 */
export async function furnish(site, folder, name, env = {}) {
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end('<h1>Shop</h1>'));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
  const run = async (/** @type {string} */ word) => {
    const job = await site.call('/jobs', { source: { text: expecting(word) }, base_url: url });
    await site.reach(job.id, 1);
    return (await site.call(`/jobs/${job.id}/runs`)).items[0];
  };
  const [pass, failure] = [await run('Shop'), await run('Sale')];
  const words = `tenant set default --data ${name}-server --allow ${url} --max-concurrency 0`.split(' ');
  await execute(process.env.SUREFOOT ?? 'surefoot', words, { cwd: folder, env: { ...plainEnv, ...env } });
  return { url, pass, failure };
}
