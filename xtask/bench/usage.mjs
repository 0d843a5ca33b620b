// What a process and all its descendants use, from Linux's /proc.
import { readdirSync, readFileSync } from 'node:fs';

/** The kernel reports CPU time in hundredths of a second on every architecture that Surefoot runs on. */
const TICK_MS = 10;
const SAMPLE_MS = 50;

/** A process may end at any moment. @param {string} path */
function read(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields of `stat` after the program's name. @param {number} id */
const status = (id) => read(`${id}/stat`).split(') ').at(-1).split(' ').map(Number);

/** @param {number} root */
export function family(root) {
  const parents = readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map((id) => [id, status(id)[1]]);
  const members = [root];
  for (const member of members) members.push(...parents.filter(([, parent]) => parent === member).map(([id]) => id));
  return members;
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** User and system time so far, with that of the children that have ended. @param {number} root */
export const cpuMs = (root) => TICK_MS * sum(family(root).flatMap((id) => status(id).slice(11, 15)));

/** The CPU time of this process's children that have ended. */
export const endedCpuMs = () => TICK_MS * sum(status(process.pid).slice(13, 15));

/** @param {number} id */
const pssMiB = (id) => Number(/^Pss: +(\d+)/m.exec(read(`${id}/smaps_rollup`))?.[1] ?? 0) / 1024;

/**
 * The most memory in use until `work` ends. Sampling takes CPU, so nothing else is measured meanwhile.
 * @param {number} root @param {Promise<unknown>} work
 */
export async function peakMiB(root, work) {
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, sum(family(root).map(pssMiB)))), SAMPLE_MS);
  await work.finally(() => clearInterval(sampler));
  return peak;
}

/** Nothing if the runs fail. @param {number} runs @param {Promise<unknown>} work */
export function perSecond(runs, work) {
  const began = performance.now();
  return work.then(
    () => (1000 * runs) / (performance.now() - began),
    () => /** @type {undefined} */ (undefined),
  );
}
