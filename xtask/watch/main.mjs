// Times one-line edits under `surefoot run --watch`. docs/authoring.md has the method.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

import { servedFrom } from '../bench/subjects.mjs';
import { surefoot } from '../compare/surefoot.mjs';

/** @typedef {{ kind: string, step: number, lines: string[] }} Edit */
/** @typedef {{ kind: string, step: number, ms: number, verdict: string, isEarly: boolean, holds: boolean }} Timed */

const USAGE =
  'usage: cargo xtask watch (APP-FOLDER | apps/APP/journeys/JOURNEY) [--every N] [--pause SECONDS] [--spares N]';
const GOAL_MS = 2000;

const { values: flags, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: 'string', default: '5' },
    pause: { type: 'string', default: '5' },
    spares: { type: 'string' },
  },
});
const [every, pause] = [Number(flags.every), Number(flags.pause)];
if (paths.length !== 1 || !Number.isInteger(every) || every < 1 || !(pause >= 0)) {
  console.error(USAGE);
  process.exit(2);
}

/**
 * Each differs from the one before it in one line. The steps are taken from the last upwards.
 * @param {string} journey @returns {Promise<Edit[]>}
 */
async function editsOf(journey) {
  const lines = (await readFile(journey, 'utf8')).split('\n');
  const { nodes } = JSON.parse(await surefoot(['check', '--json', journey]));
  /** @type {{ number: number, line: number, section: string }[]} */
  const steps = nodes.flatMap((/** @type {any} */ node) => node.step ?? []);
  const sequence = steps.filter(({ section }) => section === 'setup' || section === 'main').reverse();
  return sequence
    .filter((_, index) => index % every === 0)
    .flatMap(({ number: step, line }) => {
      const text = lines[line - 1];
      const adding = (/** @type {string} */ added) => lines.toSpliced(line, 0, `- ${added}`);
      const broken = text.includes('"') ? text.replace('"', '"zq ') : '- Expect to see "zq"';
      return [
        { kind: 'break a step', step, lines: lines.with(line - 1, broken) },
        { kind: 'mend it', step, lines: lines.with(line - 1, `${text}.`) },
        { kind: 'reword a step', step, lines },
        { kind: 'add or remove a check', step, lines: adding('Expect not to see "zq"') },
        { kind: 'add or remove a check', step, lines },
        { kind: 'add an action', step, lines: adding('Wait 1 second') },
        { kind: 'remove it', step, lines },
      ];
    });
}

/** @param {string} journey @param {string[]} words @returns {Promise<{ wholeMs: number[], timed: Timed[] }>} */
async function measure(journey, words) {
  const edits = await editsOf(journey);
  const command = spawn(process.env.SUREFOOT, ['run', journey, '--watch', '--json', ...words]);
  const [runs, notes] = [command.stdout, command.stderr].map((it) => createInterface(it)[Symbol.asyncIterator]());
  /** @param {AsyncIterator<string>} lines */
  const next = async (lines) => (await lines.next()).value ?? Promise.reject(new Error('surefoot has ended'));
  /** @type {number[]} */
  const wholeMs = [];
  const verdictAfter = async (/** @type {number} */ began) => {
    const run = JSON.parse(await next(runs));
    const ms = performance.now() - began;
    let said = '';
    while (!said.includes('Watching')) said += await next(notes);
    const holds = !said.includes('disagrees');
    if (!holds) await next(runs);
    if (holds && run.verdict === 'pass') wholeMs.push(Number(/agrees \((\d+)/.exec(said)?.[1] ?? run.wall_ms));
    return { ms, verdict: `${run.verdict} ${run.failed_step ?? ''}`.trim(), isEarly: Boolean(run.reused), holds };
  };
  try {
    if ((await verdictAfter(0)).verdict !== 'pass') throw new Error('the journey does not pass as it is');
    const timed = [];
    for (const { kind, step, lines } of edits) {
      await sleep(pause * 1000);
      const began = performance.now();
      await writeFile(journey, lines.join('\n'));
      const result = await verdictAfter(began);
      console.error(
        `step ${step}, ${kind}: ${result.verdict} in ${Math.round(result.ms)} ms`,
        result.isEarly ? '' : '(whole)',
      );
      timed.push({ kind, step, ...result });
    }
    return { wholeMs, timed };
  } finally {
    if (command.kill()) await once(command, 'exit');
  }
}

/** @param {number[]} times */
function spread(times) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

const scratch = await mkdtemp(join(tmpdir(), 'surefoot-watch-'));
try {
  const { wholeMs, timed } = await servedFrom(paths[0])(async ({ journey, url, allowed }) => {
    await cp(dirname(journey), join(scratch, 'app'), { recursive: true });
    const reach = ['--base-url', url, ...allowed.flatMap((origin) => ['--allow', origin])];
    const spares = flags.spares ? ['--spares', flags.spares] : [];
    return measure(join(scratch, 'app', basename(journey)), [...reach, '--out', join(scratch, 'runs'), ...spares]);
  });
  console.log('\n| Edit | From the save to the verdict, ms | Within 2 s |\n| --- | --- | --- |');
  for (const kind of new Set(timed.map((edit) => edit.kind))) {
    const times = timed.filter((edit) => edit.kind === kind).map((edit) => edit.ms);
    console.log(`| ${kind} | ${spread(times)} | ${times.filter((ms) => ms <= GOAL_MS).length} of ${times.length} |`);
  }
  const [early, wrong] = [timed.filter((edit) => edit.isEarly), timed.filter((edit) => !edit.holds)];
  console.log(
    `\nA whole run that passes: ${spread(wholeMs)} ms. Early verdicts: ${early.length}, of which wrong: ${wrong.length}.`,
  );
  process.exitCode = wrong.length ? 1 : 0;
} finally {
  await rm(scratch, { recursive: true });
}
