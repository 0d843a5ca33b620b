// A program that can be killed and started again. What it prints goes to a file.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 120_000;

/** @type {Set<Process>} */
const alive = new Set();

/**
 * The first truthy value that `look` gives. An error counts as none.
 * @template T @param {string} what @param {() => T | Promise<T>} look @returns {Promise<T>}
 */
export async function until(what, look, pause = 50) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let cause; ; await sleep(pause)) {
    try {
      const found = await look();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`waited in vain for ${what}`, { cause });
  }
}

export class Process {
  /**
   * @param {string} log @param {string} program @param {string[]} words
   * @param {import('node:child_process').SpawnOptions} options
   * @param {NodeJS.Signals} ending What makes it end at once, with its children.
   */
  constructor(log, program, words, options = {}, ending = 'SIGKILL') {
    this.log = log;
    this.ending = ending;
    this.launch = (/** @type {number} */ out) => spawn(program, words, { ...options, stdio: ['ignore', out, out] });
    this.start();
  }

  start() {
    const out = openSync(this.log, 'a');
    this.child = this.launch(out);
    closeSync(out);
    this.ended = once(this.child, 'exit').finally(() => alive.delete(this));
    alive.add(this);
  }

  /** Resolves to its exit code. @param {NodeJS.Signals} signal */
  async stop(signal = this.ending) {
    this.child.kill(signal);
    return (await this.ended)[0];
  }

  output() {
    return readFileSync(this.log, 'utf8');
  }

  /** The lines of its log that are JSON. @returns {any[]} */
  events() {
    return Array.from(this.output().matchAll(/^\{.*\}$/gm), ([line]) => JSON.parse(line));
  }
}

export const stopAll = () => Promise.allSettled([...alive].map((process) => process.stop()));
