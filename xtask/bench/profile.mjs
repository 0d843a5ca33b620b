// How much of a run's CPU is the script interpreter's, from the samples of Linux's `perf`.
import { spawnSync } from 'node:child_process';

import { sum } from './usage.mjs';

/** Rust's names have paths. Of the C in the binary, all but these libraries is QuickJS. */
const NOT_QUICKJS = /::|^_?mi_|^ring_|^(ZSTD|HUF|FSE|XXH)|^sqlite3|^0x/;

/**
 * Nothing where `perf` is missing or not allowed.
 * @param {string} file For the samples. @param {(under: string[]) => Promise<unknown>} run
 */
export async function scriptShare(file, run) {
  const record = ['record', '--quiet', '--event=cpu-clock', '--freq=1000', `--output=${file}`, '--'];
  if (spawnSync('perf', [...record, 'true']).status !== 0) return undefined;
  await run(['perf', ...record]);
  const fields = ['--stdio', '--quiet', '--fields=sample,dso,symbol', `--input=${file}`];
  const report = spawnSync('perf', ['report', ...fields], { encoding: 'utf8', maxBuffer: 1 << 28 }).stdout;
  const rows = [...report.matchAll(/^ *(\d+) +(\S+) +\[.\] (.*)$/gm)];
  const inScript = rows.filter(([, , file, name]) => !/^\[|\.so/.test(file) && !NOT_QUICKJS.test(name));
  return sum(inScript.map(([, samples]) => +samples)) / sum(rows.map(([, samples]) => +samples));
}
