// Mailpit, a folder of pages, and the two ways to run a journey.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { loadExport } from '../common/chromium.mjs';
import { freePort } from '../compare/server.mjs';

/** @import { Server } from '../common/servers.mjs' */

/** @returns {Promise<Server>} */
export async function startMailpit() {
  const address = `127.0.0.1:${await freePort()}`;
  const flags = ['--quiet', '--disable-version-check', '--smtp', '127.0.0.1:0', '--listen', address];
  const mailpit = spawn(process.env.MAILPIT ?? 'mailpit', flags, { stdio: 'inherit' });
  const url = `http://${address}`;
  while (!(await fetch(`${url}/readyz`).catch(() => Response.error())).ok) {
    if (mailpit.exitCode !== null) throw new Error('Mailpit did not start');
    await sleep(50);
  }
  return { url, stop: async () => mailpit.kill() && once(mailpit, 'exit') };
}

/**
 * Serves as the server of the end-to-end cases does. `/send` passes its body on to Mailpit a moment after answering.
 * @param {string} folder @param {string} mailpit
 * @returns {Promise<Server>}
 */
export async function startPages(folder, mailpit) {
  const server = createServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, 'http://127.0.0.1');
    if (pathname === '/send') {
      const body = Buffer.concat(await request.toArray());
      sleep(300).then(() => fetch(`${mailpit}/api/v1/send`, { method: 'POST', body }));
      return response.end();
    }
    if (query.has('cookie')) response.setHeader('set-cookie', query.get('cookie'));
    if (pathname === '/reply') return response.end(query.get('body') ?? '');
    response.setHeader('content-type', 'text/html');
    response.end(await readFile(join(folder, pathname.includes('.') ? pathname : 'index.html')).catch(() => ''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}`, stop: async () => server.close().closeAllConnections() };
}

/** @param {string[]} words @returns {Promise<string>} */
const surefoot = (words) =>
  new Promise((resolve, reject) =>
    execFile(process.env.SUREFOOT, words, (_, out, errors) => (out ? resolve(out) : reject(new Error(errors)))),
  );

/** @param {string} journey @param {string} url @param {string} out */
export async function inSurefoot(journey, url, out) {
  return JSON.parse(await surefoot(['run', journey, '--base-url', url, '--json', '--no-pictures', '--out', out]));
}

/**
 * Runs the journey's export. Gives the outermost step that failed, with its error, or null.
 * @param {import('playwright-core').Browser} browser @param {string} journey @param {string} baseURL
 */
export async function inChromium(browser, journey, baseURL) {
  let failed = '';
  const step = (/** @type {string} */ title, /** @type {() => Promise<void>} */ body) =>
    body().catch((error) => ((failed = title), Promise.reject(error)));
  const { run, settings } = loadExport(await surefoot(['export', '--playwright', journey]), step);
  // Playwright's test runner gives every new context the test's options.
  const newContext = Object.getPrototypeOf(browser).newContext.bind(browser);
  browser.newContext = () => newContext({ baseURL, ...settings });
  const context = await browser.newContext();
  try {
    await run({ page: await context.newPage(), context });
    return null;
  } catch (error) {
    return { step: parseInt(failed), error: `${error}` };
  } finally {
    await context.close();
  }
}
