// Loopback servers, scratch folders and runs of the binary that SUREFOOT names.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

import { startApp } from '../common/servers.mjs';

export const root = join(import.meta.dirname, '../..');

/**
 * @typedef {{ path: string, headers: import('node:http').IncomingHttpHeaders, body: any, at: number }} Received
 * @typedef {{ status?: number, headers?: Record<string, string>, json?: unknown, html?: string }} Served
 */

/** Serves until the process ends, and returns its URL. @param {(request: Received) => Served} answer */
export async function serve(answer) {
  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || 'null');
    const served = answer({ path: request.url, headers: request.headers, body, at: performance.now() });
    const type = served.html ? 'text/html' : 'application/json';
    response.writeHead(served.status ?? 200, { 'content-type': type, connection: 'close', ...served.headers });
    response.end(served.html ?? JSON.stringify(served.json));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
}

/** A folder that goes when the process ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  return folder;
}

/**
 * What `surefoot` prints on standard output.
 * @param {string} cwd @param {string[]} words @param {Record<string, string>} [variables]
 */
export async function surefoot(cwd, words, variables) {
  const env = { ...process.env, SUREFOOT_PLANNER: '', SUREFOOT_KEY: 'a key that only these checks use', ...variables };
  const child = spawn(process.env.SUREFOOT, words, { cwd, env });
  const [out, errors] = await Promise.all([text(child.stdout), text(child.stderr)]);
  if (!out) throw new Error(`surefoot ${words.join(' ')}: ${errors}`);
  return out;
}

/**
 * Does `work` with the flags that reach an app of apps/.
 * @template T @param {string} app @param {string[]} bugs @param {(flags: string[]) => Promise<T>} work
 */
export async function withApp(app, bugs, work) {
  const flags = bugs.flatMap((bug) => ['--bug', bug]);
  const { url, stop } = await startApp(app, flags);
  return work(['--base-url', url, '--allow', url.replace('127.0.0.1', 'localhost')]).finally(stop);
}
