// Solves a goal through each provider's client against a loopback server. What was sent has to equal what the
// provider's SDK sends for the same conversation, and it and the answers have to pass tsc as the SDK's types.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, scratch, serve, surefoot } from './harness.mjs';
import { KEY, MODEL, PRELUDE, PROVIDERS } from './providers.mjs';

const PAUSE_MS = 1000;
const site = await serve(() => ({ html: `<button onclick="document.body.append('Saved')">Save</button>` }));

/** @type {import('./providers.mjs').Turn[]} */
const SOLVING = [
  'cut off',
  { id: 'call_1', tool: 'act', input: { steps: [{ action: 'click', id: 99 }] } },
  { id: 'call_2', tool: 'look', input: { id: 1, picture: 'The label may be an icon' } },
  { id: 'call_3', tool: 'act', input: { steps: [{ action: 'click', id: 1 }] } },
  { id: 'call_4', tool: 'expect', input: { checks: [{ check: 'see', text: 'Saved' }], done: true } },
];

/**
 * Runs the goal on a server that is busy at first, and then gives `turns`.
 * @param {string} name @param {import('./providers.mjs').Provider} provider @param {typeof SOLVING} turns
 */
async function converse(name, provider, turns) {
  /** @type {import('./harness.mjs').Received[]} */
  const requests = [];
  const answers = turns.map(provider.answer);
  const busy = { status: 429, headers: { 'retry-after': `${PAUSE_MS / 1000}` }, json: { error: { message: 'Busy' } } };
  const url = await serve((request) => (requests.push(request) === 1 ? busy : { json: answers[requests.length - 2] }));
  const folder = scratch();
  const table = { provider: name, model: MODEL, base_url: url + provider.prefix, key_variable: 'MODEL_KEY' };
  const lines = Object.entries(table).map(([key, value]) => `${key} = "${value}"`);
  writeFileSync(join(folder, 'surefoot.toml'), ['[planners.it]', ...lines].join('\n'));
  writeFileSync(join(folder, 'save.md'), 'Save the page.');
  const report = JSON.parse(
    await surefoot(folder, ['run', 'save.md', '--base-url', site, '--json'], { MODEL_KEY: KEY }),
  );
  assert.ok(requests[1].at - requests[0].at >= PAUSE_MS, `${name} did not wait as Retry-After asked`);
  return { report, requests, answers };
}

/** The provider's part of the file for tsc. @param {[string, import('./providers.mjs').Provider]} entry */
async function check([name, provider]) {
  const [solved, declined] = await Promise.all([
    converse(name, provider, SOLVING),
    converse(name, provider, ['declined']),
  ]);
  assert.equal(solved.report.verdict, 'pass', JSON.stringify(solved.report));
  const { input, cache_read, output, refused, crops } = solved.report.planning;
  assert.deepEqual([input, cache_read, output, refused, crops], [5000, 3000, 250, 2, 1]);
  assert.deepEqual([declined.report.verdict, declined.report.planning.stopped], ['inconclusive', 'declined']);

  const ours = solved.requests.at(-1);
  assert.match(JSON.stringify(ours.body), /iVBORw0KGgo/, `${name} was sent no PNG`);
  if (name !== 'openai-compatible') assert.match(JSON.stringify(ours.body), /"signed"/, 'reasoning was not sent back');
  /** @type {import('./harness.mjs').Received[]} */
  const theirs = [];
  const url = await serve((request) => (theirs.push(request), { json: solved.answers.at(-1) }));
  await provider.send(url + provider.prefix, structuredClone(ours.body));
  const essence = (/** @type {typeof ours} */ { path, headers, body }) => {
    return { path, body, headers: provider.headers.map((header) => headers[header]) };
  };
  assert.deepEqual(essence(ours), essence(theirs[0]));
  console.log(`ok   ${name} sends what its SDK does`);

  const bodies = [solved, declined].flatMap(({ requests }) => requests.map(({ body }) => body));
  return [bodies, [...solved.answers, ...declined.answers]]
    .flatMap((all, side) =>
      all.map((json) => `(${JSON.stringify(json, null, 1)}) satisfies ${provider.types[side]};\n`),
    )
    .join('');
}

const folder = scratch();
const parts = await Promise.all(Object.entries(PROVIDERS).map(check));
writeFileSync(join(folder, 'wire.mts'), PRELUDE + parts.join(''));
symlinkSync(join(import.meta.dirname, 'node_modules'), join(folder, 'node_modules'));
const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'esnext', 'wire.mts'];
const tsc = spawnSync(join(root, 'node_modules/.bin/tsc'), flags, { cwd: folder, stdio: 'inherit' });
assert.equal(tsc.status, 0, "a request or an answer does not have its SDK's type");
console.log("ok   every request and answer has its SDK's type");
