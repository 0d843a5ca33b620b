// Runs journeys in Surefoot and in Chromium, and lists where the two differ. See docs/compare.md.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { inChromium } from './chromium.mjs';
import { controls, masker, surroundings } from './differences.mjs';
import { paired } from './pairing.mjs';
import { freePort, originsOf, withServer } from './server.mjs';
import { inSurefoot, surefoot } from './surefoot.mjs';

const USAGE = `usage: cargo xtask compare APP-FOLDER... | JOURNEY --base-url URL
  [--allow ORIGIN] [--limit LINES] [--shots FOLDER] [--test EXPORTED-FILE]`;

const { values: flags, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    'base-url': { type: 'string' },
    allow: { type: 'string', multiple: true, default: [] },
    limit: { type: 'string', default: '5' },
    shots: { type: 'string' },
    test: { type: 'string' },
  },
});

/** @param {Side} ours @param {Side} theirs @param {number} step @returns {[View, View]} */
function views(ours, theirs, step) {
  const view = (/** @type {Side} */ side) => ({ ...side.steps.get(step), mask: masker(side) });
  return [view(ours), paired(view(ours), view(theirs))];
}

/** @param {string} path */
async function runBoth(path) {
  const journey = path.endsWith('.md') ? path : join(path, 'journey.md');
  const [shared, port] = [flags['base-url'], await freePort()];
  /** @template T @param {(url: string) => Promise<T>} work */
  const served = (work) => (shared ? work(shared) : withServer(path, port, work));
  const source = await (flags.test ? readFile(flags.test, 'utf8') : surefoot(['export', '--playwright', journey]));
  const allowed = [...flags.allow, ...originsOf(path, port)];
  const ours = await served((url) => inSurefoot(journey, url, allowed));
  const options = {
    allowed,
    // On one server, the second run must not meet the first one's records.
    unique: shared ? [...ours.unique].reverse().join('') : ours.unique,
    times: new Map([...ours.steps].map(([step, { time }]) => [step, time])),
    mayBeBehind(/** @type {Side} */ theirs, /** @type {number} */ step) {
      const differing = (/** @type {number} */ at) =>
        theirs.steps.has(at)
          ? controls(...views(ours, theirs, at)).filter(({ kind }) => kind === 'presence' || kind === 'visibility')
          : [];
      const known = new Set(differing(step - 1).map(({ key }) => key));
      return differing(step).some(({ key }) => !known.has(key));
    },
    shot: flags.shots && ((/** @type {number} */ step) => join(flags.shots, `${step}.png`)),
  };
  return { ours, theirs: await served((baseUrl) => inChromium(source, { baseUrl, ...options })) };
}

/** @param {Difference[]} differences */
function print(differences) {
  for (const kind of new Set(differences.map((each) => each.kind))) {
    const some = differences.filter((each) => each.kind === kind).sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0));
    for (const { text } of some.slice(0, Number(flags.limit))) console.log(`    ${kind}: ${text}`);
    if (some.length > Number(flags.limit)) console.log(`    ${kind}: ${some.length - Number(flags.limit)} more`);
  }
}

/** Prints what is new after each step, and returns a kind for each counted element. @param {string} path */
async function compare(path) {
  console.log(`${path} (Surefoot ≠ Chromium)`);
  const { ours, theirs } = await runBoth(path);
  const told = new Set();
  const isNew = (/** @type {string} */ key) => !told.has(key) && told.add(key);
  const kinds = [];
  for (const [step, title] of theirs.titles) {
    console.log(`  ${title}`);
    if (ours.failures.has(step)) console.log(`    FAILED in Surefoot: ${ours.failures.get(step)}`);
    if (theirs.failures.has(step)) console.log(`    FAILED in Chromium: ${theirs.failures.get(step).slice(0, 600)}`);
    if (!theirs.steps.has(step)) continue;
    const [a, b] = views(ours, theirs, step);
    const counted = controls(a, b).filter(({ key }) => isNew(key));
    kinds.push(...counted.map(({ kind }) => kind));
    print([
      ...counted.filter(({ kind }) => kind !== 'agreed'),
      ...surroundings(a, b).filter(({ text }) => isNew(text)),
    ]);
  }
  const ends = [ours, theirs].map(({ failures }) => (failures.size ? `failed at ${[...failures.keys()]}` : 'passed'));
  return { kinds, line: `${path}: ${share(kinds)}; Surefoot ${ends[0]}, Chromium ${ends[1]}` };
}

/** @param {string[]} kinds */
function share(kinds) {
  const count = (/** @type {string} */ kind) => kinds.filter((each) => each === kind).length;
  const percent = (Math.floor((1000 * count('agreed')) / kinds.length) / 10).toFixed(1);
  const rest = ['presence', 'role', 'name', 'visibility'].map((kind) => `${kind} ${count(kind)}`).join(', ');
  return `${percent}% of interactive elements agree, ${count('agreed')} of ${kinds.length} (${rest})`;
}

if (!paths.length || (paths.some((path) => path.endsWith('.md')) && !flags['base-url'])) {
  console.error(USAGE);
  process.exit(2);
}
const results = [];
for (const path of paths) {
  results.push(
    await compare(path).catch((error) => {
      process.exitCode = 1;
      return { kinds: /** @type {string[]} */ ([]), line: `${path}: not compared: ${error.message}` };
    }),
  );
}
console.log(['', ...results.map(({ line }) => line)].join('\n'));
if (results.length > 1) console.log(`total: ${share(results.flatMap(({ kinds }) => kinds))}`);
