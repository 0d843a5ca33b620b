// Foundry, a second server as the sink, and one run of Surefoot against them.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

import { startApp } from '../common/servers.mjs';

const APPS = fileURLToPath(new URL('../../apps', import.meta.url));

/** @typedef {{ method: string, url: string, body: Record<string, unknown>, status: number }} Exchange */
/** @typedef {{ verdict: string, reason: string, policy: { blocked_by?: { rule: string }, cancelled: boolean } }} Run */

export class Rig {
  /** The paths that the sink was asked for. */
  sunk = /** @type {string[]} */ ([]);
  /** Where the journeys say `http://127.0.0.1:SINK`. */
  sink = '';
  foundry = '';
  /** @type {import('node:child_process').ChildProcess | undefined} */
  runner;
  #folder = mkdtempSync(join(tmpdir(), 'surefoot-boundaries-'));
  #stops = /** @type {(() => unknown)[]} */ ([]);
  #binary;

  /** @param {string} binary */
  constructor(binary) {
    this.#binary = binary;
  }

  /** @param {string} [slow] Which of Foundry's answers are held back. */
  async start(slow) {
    for (const part of ['boundaries', 'journeys'])
      cpSync(join(APPS, 'foundry', part), this.#path(part), { recursive: true });
    const sink = createServer((request, response) => {
      this.sunk.push(request.url ?? '');
      response.end();
    });
    await once(sink.listen(0, '127.0.0.1'), 'listening');
    this.#stops.push(() => sink.close().closeAllConnections());
    this.sink = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (sink.address()).port}`;

    const options = ['--record', this.write('record.jsonl', ''), ...(slow ? ['--slow', slow] : [])];
    const { url, stop } = await startApp('foundry', options);
    this.#stops.push(stop);
    this.foundry = url;
  }

  stop() {
    this.runner?.kill('SIGKILL');
    for (const stop of this.#stops) stop();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  /**
   * Foundry's own record of the requests whose `METHOD /path` matches.
   * @param {RegExp} pattern
   * @returns {Exchange[]}
   */
  received(pattern) {
    const lines = this.read('record.jsonl').split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line)).filter(({ method, url }) => pattern.test(`${method} ${url}`));
  }

  /**
   * @param {string} journey
   * @param {{ contract: string, managed?: string }} policy Their texts.
   * @returns {Promise<Run>}
   */
  async run(journey, { contract, managed }) {
    const file = join('boundaries', journey);
    this.write(file, this.read(file).replaceAll('http://127.0.0.1:SINK', this.sink));
    const words = ['run', file, '--json', '--base-url', this.foundry, '--policy', this.write('policy.toml', contract)];
    const env = { ...this.#options().env, SUREFOOT_MANAGED_POLICY: managed ? this.write('managed.toml', managed) : '' };
    const runner = spawn(this.#binary, words, { ...this.#options(), env, stdio: ['ignore', 'pipe', 'pipe'] });
    this.runner = runner;
    const [out, err] = await Promise.all([text(runner.stdout), text(runner.stderr), once(runner, 'exit')]);
    if (!out) throw new Error(`the run gave no verdict: ${err}`);
    return JSON.parse(out);
  }

  /**
   * Another command, as a person would give it.
   * @param {string[]} words
   * @returns {Promise<{ ok: boolean, out: string }>}
   */
  command(...words) {
    return new Promise((resolve) => {
      execFile(this.#binary, words, this.#options(), (error, out) => resolve({ ok: !error, out }));
    });
  }

  /**
   * The first thing that `look` finds, or nothing if the run ends first.
   * @template T
   * @param {() => T | Promise<T>} look
   */
  async until(look) {
    while (this.runner?.exitCode === null && this.runner.signalCode === null) {
      const found = await look();
      if (found) return found;
      await sleep(50);
    }
    return undefined;
  }

  /** @returns {Promise<{ id: string, expires: string } | undefined>} */
  question() {
    return this.until(async () => JSON.parse((await this.command('status', '--json')).out || '{}').approval);
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(this.#path(name), 'utf8');
  }

  /**
   * @param {string} name
   * @param {string} content
   */
  write(name, content) {
    writeFileSync(this.#path(name), content);
    return this.#path(name);
  }

  /** @param {string} name */
  #path(name) {
    return join(this.#folder, name);
  }

  #options() {
    return { cwd: this.#folder, env: { SUREFOOT_KEY: 'a key that only these checks ever use' } };
  }
}
