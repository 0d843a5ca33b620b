// Email, people, scripts, touch and accessibility: each journey in Surefoot, and its export in Chromium.
import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { launchChromium } from '../common/chromium.mjs';
import { startApp } from '../common/servers.mjs';
import { inChromium, inSurefoot, startMailpit, startPages } from './rig.mjs';

const ROOT = join(import.meta.dirname, '../..');
const folder = await mkdtemp(join(tmpdir(), 'surefoot-forms-'));
const mailpit = await startMailpit();
process.env.SUREFOOT_MAILPIT_URL = mailpit.url;
const browser = await launchChromium(['127.0.0.1']);
const pages = await startPages(folder, mailpit.url);
await writeFile(join(folder, 'index.html'), '<!doctype html><p>Here</p>');
after(async () => {
  await Promise.all([browser.close(), mailpit.stop(), pages.stop()]);
  await rm(folder, { recursive: true });
});

/** @param {string} journey @param {string} url @param {number | null} failedStep */
async function expectInBoth(journey, url, failedStep = null) {
  const run = await inSurefoot(journey, url, folder);
  assert.deepEqual([run.verdict, run.failed_step], [failedStep ? 'fail' : 'pass', failedStep], run.reason);
  const failure = await inChromium(browser, journey, url);
  assert.equal(failure?.step ?? null, failedStep, failure?.error);
}

/** @param {string[]} steps */
async function journeyOf(steps, timeout = '10s') {
  const journey = join(folder, 'journey.md');
  await writeFile(journey, `---\ntimeout: ${timeout}\n---\n${steps.map((step) => `- ${step}\n`).join('')}`);
  return journey;
}

/** @param {string} to @param {string} Subject @param {string} Text */
const email = (to, Subject, Text) =>
  JSON.stringify({ From: { Email: 'app@a.test' }, To: [{ Email: to }], Subject, Text });

/** @type {(...parts: Parameters<typeof email>) => string} */
const sending = (...parts) => `Call POST "/send" with \`${email(...parts)}\``;

test('a password is reset by email on Altitude', async (t) => {
  const app = await startApp('altitude', ['--mailpit', mailpit.url]);
  t.after(app.stop);
  await expectInBoth(join(ROOT, 'apps/altitude/mail/reset-password.md'), app.url);
});

test("two people on Switchboard see each other's messages", async (t) => {
  const app = await startApp('switchboard');
  t.after(app.stop);
  await expectInBoth(join(ROOT, 'apps/switchboard/journeys/two-agents.md'), app.url);
});

/** @type {[string, number | null][]} */
const CASES = [
  ['people-have-their-own-cookies-and-storage', null],
  ['evaluate-runs-script-and-keeps-values-text', null],
  ['evaluate-fails-on-an-exception', 3],
  ['phone-has-a-touch-screen', null],
  ['accessibility-problems-are-listed', 3],
  ['element-scopes-and-option-values', null],
];
for (const [name, failedStep] of CASES) {
  test(`Chromium agrees: ${name}`, async (t) => {
    const own = join(ROOT, 'crates/surefoot/tests/cases', name);
    const server = await startPages(own, mailpit.url);
    t.after(server.stop);
    const failure = await inChromium(browser, join(own, 'journey.md'), server.url);
    assert.equal(failure?.step ?? null, failedStep, failure?.error);
  });
}

test("a code, a link and a script's output are remembered", async () => {
  await writeFile(join(folder, 'surefoot.toml'), '[environments.local]\nscripts = ["name.sh"]');
  await writeFile(join(folder, 'name.sh'), 'echo "$1+$SUREFOOT_UNIQUE@a.test"');
  const journey = await journeyOf([
    'Go to "/"',
    'Run "name.sh" with "ada" and remember the output as address',
    sending('{{address}}', 'Sign in', `Your code is 482913, or visit ${pages.url}/in?token=abc.`),
    'Expect an email to "{{address}}" with the subject "sign in" containing "your code"',
    'Remember the code in the latest email to "{{address}}" as code',
    'Remember the link in the latest email to "{{address}}" as link',
    `Evaluate \`'{{code}} {{link}}'\` and expect "482913 ${pages.url}/in?token=abc"`,
  ]);
  await expectInBoth(journey, pages.url);
});

test('an email that is still on its way is not passed over for an older one', async () => {
  const journey = await journeyOf([
    sending('ben@a.test', 'Welcome', `${pages.url}/first`),
    'Expect an email to "ben@a.test"',
    sending('ben@a.test', 'Confirm', `${pages.url}/second`),
    'Open the link in the latest email to "BEN@a.test"',
    'Expect the URL to be "/second"',
  ]);
  const run = await inSurefoot(journey, pages.url, folder);
  assert.equal(run.verdict, 'pass', run.reason);
});

test("neither an earlier run's email nor someone else's counts", async () => {
  await fetch(`${mailpit.url}/api/v1/send`, { method: 'POST', body: email('eve@a.test', 'Old', pages.url) });
  const steps = [sending('steve@a.test', 'New', pages.url), 'Open the link in the latest email to "eve@a.test"'];
  const { verdict, reason } = await inSurefoot(await journeyOf(steps, '1s'), pages.url, folder);
  assert.equal(verdict, 'fail');
  assert.match(reason, /no email has come for eve@a.test in this run; the 1 from before/);
});

test('equal links make the run inconclusive', async () => {
  const text = `${pages.url}/accept ${pages.url}/decline`;
  const steps = [sending('kim@a.test', 'Invitation', text), 'Open the link in the latest email to "kim@a.test"'];
  const { verdict, reason } = await inSurefoot(await journeyOf(steps), pages.url, folder);
  assert.equal(verdict, 'inconclusive');
  assert.match(reason, /2 equal links: "\/accept", "\/decline"/);
});
