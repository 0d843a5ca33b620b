// Measures a journey on Surefoot, as a user runs it: with its tape and its bundle.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

import { scriptShare } from './profile.mjs';
import { cpuMs, endedCpuMs, peakMiB, perSecond } from './usage.mjs';

/**
 * `onRun` is called as each run is reported, and `under` is a command that runs Surefoot.
 * @param {Subject} subject @param {string} scratch @param {string[]} flags @param {(id: number) => void} [onRun]
 * @param {string[]} [under]
 */
function start({ journey, url, allowed }, scratch, flags, onRun, under = []) {
  const reach = ['--base-url', url, ...allowed.flatMap((origin) => ['--allow', origin])];
  const [program, ...words] = [...under, process.env.SUREFOOT];
  const command = spawn(program, [...words, 'run', journey, ...reach, '--out', scratch, '--json', ...flags], {
    env: { ...process.env, SUREFOOT_CACHE: scratch },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let reason = '';
  createInterface(command.stdout).on('line', (line) => {
    onRun?.(command.pid);
    reason ||= JSON.parse(line).reason ?? '';
  });
  const ended = once(command, 'close').then(([code]) => {
    if (code !== 0) throw new Error(`surefoot ended with ${code}: ${reason}`);
  });
  return { id: command.pid, ended };
}

/** @param {Subject} subject @param {Plan} plan @returns {Promise<Figures>} */
export async function measureOurs(subject, { runs, whole }) {
  const scratch = await mkdtemp(join(tmpdir(), 'surefoot-bench-'));
  /** @type {Figures} */
  const figures = { steady: [] };
  try {
    if (whole) {
      const [began, cpu] = [performance.now(), endedCpuMs()];
      await start(subject, scratch, []).ended;
      figures.first = { wall: performance.now() - began, cpu: endedCpuMs() - cpu };
    }
    // The first run warms up, and the last keeps the processes there to be read.
    /** @type {Cost[]} */
    const marks = [];
    const mark = (/** @type {number} */ id) => marks.push({ wall: performance.now(), cpu: cpuMs(id) });
    await start(subject, scratch, ['--repeat', `${runs + 2}`], mark).ended;
    figures.steady = marks
      .slice(1, -1)
      .map(({ wall, cpu }, index) => ({ wall: wall - marks[index].wall, cpu: cpu - marks[index].cpu }));
    if (whole) {
      const { id, ended } = start(subject, scratch, []);
      figures.peakMiB = await peakMiB(id, ended);
      figures.perSecond = await perSecond(4, start(subject, scratch, ['--repeat', '4', '--jobs', '2']).ended);
      figures.scriptShare = await scriptShare(
        join(scratch, 'samples'),
        (under) => start(subject, scratch, [], undefined, under).ended,
      );
    }
  } finally {
    await rm(scratch, { recursive: true });
  }
  return figures;
}
