// Measures Surefoot beside its peers, in one run. docs/performance.md has the method.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';

import { measureOurs } from './ours.mjs';
import { measurePeer, stepsPassed } from './peers.mjs';
import { opening, servedFrom, table } from './subjects.mjs';
import { sum } from './usage.mjs';

const USAGE =
  'usage: cargo xtask bench [--runs N] [--growth [--rows N,N...] [--clicks N]] [APP-FOLDER | apps/APP/journeys/JOURNEY]...';

const { values: flags, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '5' },
    growth: { type: 'boolean' },
    rows: { type: 'string', default: '1000,10000' },
    clicks: { type: 'string', default: '500' },
  },
});
const [runs, mostClicks, ...sizes] = [flags.runs, flags.clicks, ...flags.rows.split(',')].map(Number);
const isCount = (/** @type {number} */ number) => Number.isInteger(number) && number > 0;
if (![runs, mostClicks, ...sizes].every(isCount) || (!paths.length && !flags.growth)) {
  console.error(USAGE);
  process.exit(2);
}

/** @param {Figures} figures @param {keyof Cost} kind */
function spread({ steady }, kind) {
  const sorted = steady.map((cost) => cost[kind]).sort((a, b) => a - b);
  const median = (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
  return { median, text: `${Math.round(median)} (${Math.round(sorted[0])} to ${Math.round(sorted.at(-1))})` };
}

/** @type {Record<string, (figures: Figures) => number>} */
const COSTS = {
  wall: (figures) => spread(figures, 'wall').median,
  CPU: (figures) => spread(figures, 'cpu').median,
  memory: (figures) => figures.peakMiB,
  'first run': (figures) => figures.first.wall,
};

/** @param {(string | number | undefined)[]} cells */
const row = (...cells) =>
  console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? Math.round(cell) : (cell ?? '-'))).join(' | ')} |`);

/** @param {string[]} titles */
function heading(...titles) {
  console.log();
  row(...titles);
  row(...titles.map(() => '---'));
}

/** @param {string} name @param {string} tool @param {Figures} figures */
function report(name, tool, figures) {
  const { first, peakMiB, perSecond } = figures;
  const steady = [spread(figures, 'wall').text, spread(figures, 'cpu').text];
  row(name, tool, ...steady, peakMiB, first?.wall, perSecond?.toFixed(2));
}

/** @param {string} name @param {import('./subjects.mjs').Served} served */
async function besideLightpanda(name, served) {
  const steps = await served((subject) => stepsPassed('lightpanda', subject));
  if (steps === 0) return row(`${name}, no step passes`, 'Lightpanda', ...Array(5));
  const [cut, plan, title] = [opening(served, steps), { runs, whole: false }, `${name}, to step ${steps}`];
  report(title, 'Surefoot', await cut((subject) => measureOurs(subject, plan)));
  report(title, 'Lightpanda', await cut((subject) => measurePeer('lightpanda', subject, plan)));
}

async function besidePeers() {
  /** @type {{ name: string, ours: Figures, theirs: Figures }[]} */
  const pairs = [];
  heading('Journey', 'Tool', 'Wall, ms', 'CPU, ms', 'Peak, MiB', 'First run, ms', 'Runs a second');
  for (const path of paths) {
    const [name, served] = [basename(path, '.md'), servedFrom(path)];
    try {
      const ours = await served((subject) => measureOurs(subject, { runs, whole: true }));
      report(name, 'Surefoot', ours);
      const theirs = await served((subject) => measurePeer('chromium', subject, { runs, whole: true }));
      report(name, 'Chromium', theirs);
      pairs.push({ name, ours, theirs });
      if (process.env.LIGHTPANDA) await besideLightpanda(name, served);
    } catch (error) {
      console.error(`${name}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  if (!pairs.length) return;
  heading("Chromium's cost over Surefoot's", ...Object.keys(COSTS), 'Surefoot waits, ms', 'In script, ms');
  const ratios = pairs.map(({ ours, theirs }) => Object.values(COSTS).map((cost) => cost(theirs) / cost(ours)));
  for (const [index, { name, ours }] of pairs.entries()) {
    // The runner and the page take turns, so the time in which neither works is spent on the server.
    const floor = [
      Math.max(0, COSTS.wall(ours) - COSTS.CPU(ours)),
      ours.scriptShare && ours.scriptShare * COSTS.CPU(ours),
    ];
    row(name, ...ratios[index].map((ratio) => ratio.toFixed(1)), ...floor);
  }
  const mean = (/** @type {number} */ column) =>
    Math.exp(sum(ratios.map((each) => Math.log(each[column]))) / ratios.length);
  row('geometric mean', ...Object.keys(COSTS).map((_, column) => mean(column).toFixed(1)), undefined, undefined);
}

async function growth() {
  heading('Rows', 'The cell is the widest', 'Clicks', 'CPU, ms', 'For each click, ms');
  const tables = [false, true].flatMap((isWidest) => sizes.map((rows) => ({ rows, isWidest, counts: [mostClicks] })));
  const smallest = { rows: 10, isWidest: false, counts: [Math.ceil(mostClicks / 10), mostClicks] };
  for (const { rows, counts, isWidest } of [smallest, ...tables]) {
    const widest = isWidest ? 'yes' : 'no';
    const cpu = async (/** @type {number} */ clicks) =>
      COSTS.CPU(await table(rows, clicks, isWidest)((subject) => measureOurs(subject, { runs, whole: false })));
    const opened = await cpu(0);
    row(rows, widest, 0, opened, undefined);
    for (const clicks of counts) {
      const total = await cpu(clicks);
      row(rows, widest, clicks, total, ((total - opened) / clicks).toFixed(2));
    }
  }
}

if (paths.length) await besidePeers();
if (flags.growth) await growth();
