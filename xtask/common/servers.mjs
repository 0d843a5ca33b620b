// Starts servers that print their address as their first line.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** @typedef {{ url: string, stop: () => Promise<unknown> }} Server */

/**
 * @param {string} program @param {string[]} words @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 * @returns {Promise<Server>}
 */
export async function startServer(program, words, options) {
  const server = spawn(program, words, { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  const stop = async () => server.kill() && once(server, 'exit');
  for await (const url of createInterface(server.stdout)) return { url, stop };
  throw new Error(`${program} ${words.join(' ')} did not start`);
}

/** One of apps/, with fresh data. @param {string} app @param {string[]} flags Those of apps/serve.mjs. */
export function startApp(app, flags = []) {
  return startServer(process.execPath, [join(import.meta.dirname, '../../apps/serve.mjs'), app, ...flags]);
}
