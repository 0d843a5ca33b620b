// The console in Chromium, on a real server. `cargo xtask console` runs this, with the binary in SUREFOOT.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { expect as hastyExpect } from '@playwright/test';

import { launchChromium } from '../common/chromium.mjs';
import { HOSTILE, saving, startRig } from './rig.mjs';

/** @import { Page } from 'playwright-core' */

const PATIENCE_MS = 60_000;
const expect = hastyExpect.configure({ timeout: PATIENCE_MS });
const [rig, browser] = await Promise.all([startRig(), launchChromium(['127.0.0.1'])]);
after(() => Promise.all([browser.close(), rig.stop()]));

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
/** @type {(page: Page, name: string) => Promise<void>} */
const section = (page, name) => page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name }).click();
/** @type {(page: Page, address: string) => Promise<unknown>} */
const open = (page, address) => page.goto(`${rig.url}/#/${address}`);
/** @param {Page} page */
const title = (page) => page.getByRole('heading', { level: 1 });

/** @type {(page: Page, key: string) => Promise<void>} */
async function signIn(page, key) {
  await page.getByLabel('API key').fill(key);
  await page.keyboard.press('Enter');
}

/**
 * The test starts signed in. It also fails on an exception, or on a breach of the content security policy.
 * @type {(name: string, check: (page: Page) => Promise<void>) => void}
 */
function onConsole(name, check) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    /** @type {string[]} */
    const troubles = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => troubles.push(error.message));
    page.on('console', (message) => /^Failed to load resource/.test(message.text()) || troubles.push(message.text()));
    try {
      await page.goto(rig.url);
      await signIn(page, rig.key);
      await expect(title(page)).toHaveText('Journeys');
      await check(page);
      assert.deepEqual(troubles, []);
    } finally {
      await page.close();
    }
  });
}

onConsole('a new server says what is missing, and what to do', async (page) => {
  const states = {
    Jobs: 'No jobs yet',
    Runs: 'No runs yet',
    Flakiness: 'No runs in this period',
    Benchmarks: 'No benchmarks yet',
    Approvals: 'Nothing is waiting',
    Settings: 'No environments yet',
    Journeys: 'No journeys yet',
  };
  for (const [name, text] of Object.entries(states)) {
    await section(page, name);
    await expect(page.getByRole('heading', { name: text })).toBeVisible();
    await expect(title(page)).toBeFocused();
  }
  await open(page, 'jobs/none');
  await expect(title(page)).toHaveText('Not found');
});

/** @type {any[]} */
let flakyRuns;
const failedRun = () => flakyRuns.find(({ verdict }) => verdict === 'fail');
test('the server runs a journey that fails once in three', async () => {
  flakyRuns = await rig.furnish();
  assert.deepEqual(flakyRuns.map(({ verdict }) => verdict).sort(), ['fail', 'pass', 'pass']);
});

onConsole('author: mistakes and the graph follow the text, and no edit is lost', async (page) => {
  await page.getByRole('link', { name: 'New journey' }).click();
  const text = page.getByRole('textbox', { name: 'Journey text' });
  await text.fill('# Greet\n\n1. Go to "/"\n2. Expect to see "{{nobody}}"\n3. Reload');
  await expect(page.getByRole('list', { name: 'Mistakes' })).toContainText('nobody');
  await expect(page.locator('.line[data-tone=fail]')).toHaveText('2. Expect to see "{{nobody}}"');
  await press(page, 'Save');
  await expect(page.getByRole('alert')).toContainText('nobody');
  await press(page, 'Line 4');
  for (let left = '{{nobody}}"'.length; left > 0; left--) await page.keyboard.press('Backspace');
  await page.keyboard.type('Notes"');
  await expect(page.getByText('No mistakes', { exact: true })).toBeVisible();
  await expect(page.getByRole('option', { name: 'assertion Expect to see "Notes"' })).toBeVisible();
  assert.equal((await page.locator('.line').allTextContents()).join('\n'), await text.inputValue());

  await page.reload();
  await expect(text).toHaveValue(/see "Notes"/);
  await page.locator('[type=file]').setInputFiles({ name: 'a.bin', mimeType: 'x/y', buffer: Buffer.from([255, 0]) });
  await expect(page.getByRole('list', { name: 'Files' })).toContainText('a.bin');
  await text.press('Control+s');
  await expect(title(page)).toHaveText('Greet');
  await expect(text).toBeFocused();
  await expect(page.getByText('Unsaved')).toBeHidden();
  const address = `journeys/${page.url().split('/').at(-1)}`;
  assert.deepEqual((await rig.api('GET', address)).files, { 'a.bin': { base64: '/wA=' } });

  await text.fill('# Slip\n- Clik the "Save" button');
  await expect(page.getByRole('list', { name: 'Goals' })).toContainText(/Line 2.*Click/s);

  await rig.api('PUT', address, { text: '# Theirs\n- Go to "/"' });
  await text.fill('# Mine\n- Go to "/"');
  await press(page, 'Save');
  await expect(page.getByRole('dialog')).toContainText('# Theirs');
  await press(page, 'Save mine');
  await expect(title(page)).toHaveText('Mine');
  await page.getByRole('combobox', { name: 'Version' }).selectOption('2');
  await expect(text).toHaveValue(/Theirs/);
});

onConsole('execute: a batch is watched to its end, and its writes wait for an answer', async (page) => {
  await press(page, 'Run Save a note');
  await page.getByLabel('Runs', { exact: true }).fill('2');
  await page.getByLabel('At once').fill('1');
  await page.getByLabel('Policy').selectOption('ask-first');
  await press(page, 'Launch');
  await expect(page.getByRole('table', { name: 'Under way' })).toContainText('Click "Save"');
  await expect(page.getByRole('region', { name: /POST .*\/api\/notes/ })).toContainText('Buy milk');
  await press(page, 'Approve');
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '1');

  await page.getByRole('link', { name: 'Approvals 1 waiting' }).click();
  await expect(title(page)).toHaveText('Approvals');
  await press(page, 'Deny');
  await expect(page.getByRole('table', { name: 'Answered' }).locator('.badge')).toHaveText(['denied', 'approved']);
  await page.goBack();
  await expect(page.getByRole('table', { name: 'Runs' }).locator('.badge')).toHaveText(['pass', 'blocked']);
  await page.getByRole('combobox', { name: 'Verdict' }).selectOption('blocked');
  await expect(page.getByRole('table', { name: 'Runs' }).getByRole('link')).toHaveText(['Run 2']);
});

onConsole('execute: a large job is paged, outlives a broken stream, and can be cancelled', async (page) => {
  const { items } = await rig.api('GET', 'journeys?search=save-a-note');
  const job = await rig.api('POST', 'jobs', {
    journey: items[0].id,
    environment: 'notes',
    policy: 'ask-first',
    repeats: 60,
    concurrency: 1,
  });
  await page.route('**/events*', (route) => route.abort());
  await open(page, `jobs/${job.id}`);
  await expect(page.getByRole('alert').filter({ hasText: 'The connection was lost' })).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByText('The connection was lost')).toBeHidden();
  await press(page, 'Next');
  await expect(page.getByRole('table', { name: 'Runs' }).getByRole('link')).toHaveCount(10);
  await press(page, 'Cancel…');
  await press(page, 'Cancel the job');
  await expect(page.locator('.heading .badge')).toHaveText('cancelled');
});

onConsole('inspect: from flakiness to a failure, its cause, and a pass beside it', async (page) => {
  await section(page, 'Flakiness');
  await expect(page.getByRole('region', { name: 'Verdicts by day' })).toContainText('1 fail');
  const row = page.getByRole('row', { name: /Save on a full disk/ });
  await expect(row).toContainText('33%');
  await row.getByRole('link', { name: '1', exact: true }).click();
  await expect(title(page)).toHaveText('Runs of save-on-a-full-disk.md');
  await page.getByRole('link', { name: 'Save on a full disk' }).click();
  await expect(page.getByRole('img', { name: 'The page after step 3' })).toHaveJSProperty('naturalWidth', 1280);
  await page.getByRole('list', { name: 'Why' }).getByRole('link', { name: /500/ }).click();
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('The disk is full');
  await page.keyboard.press('7');
  await page.waitForURL(/tab=graph/);
  await page.reload();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Graph');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  assert.equal(download.suggestedFilename(), `${failedRun().id}.tar`);
  await press(page, 'Replay');
  await expect(page.getByText('The replay matched')).toBeVisible();
  await page.getByRole('link', { name: 'Compare with a pass' }).click();
  await expect(page.getByRole('list', { name: 'The first difference' })).toContainText('500');
});

onConsole('benchmark: planners are compared in charts', async (page) => {
  await section(page, 'Benchmarks');
  await press(page, 'New benchmark');
  await page.getByLabel('Runs of each').fill('1');
  await press(page, 'Launch');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('at least one');
  await page.getByLabel('Reach a goal').check();
  await press(page, 'Launch');
  await expect(page.getByText('2 of 2 runs done')).toBeVisible();
  const chart = (/** @type {string} */ name) => page.getByRole('region', { name });
  await expect(chart('Pass rate').getByRole('listitem')).toHaveText(['careful100%', 'hasty0%']);
  await expect(chart('Tokens a run').getByRole('listitem')).toHaveText(['careful2,100', 'hasty1,050']);
  const [long, short] = await chart('Tokens a run')
    .locator('.lane span')
    .evaluateAll((bars) => bars.map((bar) => bar.clientWidth));
  assert.ok(Math.abs(long - 2 * short) <= 1, `bars of ${long} and ${short}`);
  await page.getByRole('link', { name: '0 of 1 passed' }).click();
  await expect(page.getByRole('table', { name: 'Runs' })).toContainText('Too hard');
});

onConsole('an admin edits a setting, and keeps what the form does not show', async (page) => {
  await open(page, 'settings/planners');
  await press(page, 'Edit hasty');
  await page.getByLabel('Model').fill('hastier');
  await press(page, 'Save');
  await expect(page.getByRole('table')).toContainText('hastier');
  assert.equal((await rig.api('GET', 'planners/hasty')).prices.output, 10);
  await rig.api('PUT', 'secrets/pin', { value: 'four-seven-one-one' });
  await open(page, 'settings/secrets');
  await press(page, 'Delete pin');
  await press(page, 'Delete');
  await expect(page.getByRole('heading', { name: 'No secrets yet' })).toBeVisible();
});

onConsole('a wrong key, a viewer, a revoked key and a silent server are each told', async (page) => {
  await press(page, 'Sign out');
  await signIn(page, 'sf_wrong');
  await expect(page.getByRole('alert')).toHaveText('The server does not know that key.');
  const viewer = await rig.api('POST', 'keys', { name: 'wall', role: 'viewer' });
  await signIn(page, ` ${viewer.secret} `);
  await expect(page.getByRole('link', { name: 'Save a note' })).toBeVisible();
  await expect(page.getByRole('main').getByRole('button')).toHaveCount(0);

  /** @type {import('playwright-core').Route[]} */
  const routes = [];
  await page.route('**/api/v1/jobs*', (route) => void routes.push(route), { times: 1 });
  await section(page, 'Jobs');

  await expect(page.getByText('Loading…')).toBeVisible();
  await expect.poll(() => routes.length).toBe(1);
  await routes[0].abort();
  await expect(page.getByRole('alert')).toContainText('The server could not be reached.');
  await press(page, 'Try again');
  await expect(title(page)).toHaveText('Jobs');

  await page.route('**/api/v1/status', (route) => route.abort());
  await expect(page.getByText('The server is not answering')).toBeVisible();

  await rig.api('DELETE', `keys/${viewer.id}`);
  await expect(page.getByText('no longer accepts your key')).toBeVisible();
});

onConsole('every page keeps text as text, names its controls, and fits a phone', async (page) => {
  const [run] = await rig.run(saving(`\`${HOSTILE}\``, '/?hostile'), 1);
  const [{ items }, job] = await Promise.all([rig.api('GET', 'benchmarks'), rig.api('GET', `jobs/${run.job}`)]);
  const hostile = [
    `journeys/${job.journey.id}`,
    'journeys',
    'jobs',
    `jobs/${run.job}`,
    'runs',
    `runs/${run.id}`,
    'flakiness',
  ];
  await page.setViewportSize({ width: 360, height: 740 });
  for (const address of [...hostile, `benchmarks/${items[0].id}`, 'approvals', 'settings/audit']) {
    await page.evaluate(() => document.querySelector('h1').remove());
    await open(page, address);
    await expect(title(page)).toBeFocused();
    if (hostile.includes(address)) await expect(page.getByRole('main')).toContainText(HOSTILE);
    await expect(page.locator('body :is(b, style, [onerror], a:not([href^="#"]))')).toHaveCount(0);
    assert.doesNotMatch(
      await page.locator('body').ariaSnapshot(),
      /- (button|link|textbox|searchbox|combobox|table)(:|$)/m,
      address,
    );
    const overflow = await page
      .locator('html, .page')
      .evaluateAll((boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
    assert.deepEqual(overflow, [0, 0], address);
  }
});

onConsole('the theme follows the system, and a choice outlives the page', async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.notEqual(await background(), light);
  await page.keyboard.press('t');
  await page.reload();
  await expect(title(page)).toBeFocused();
  assert.equal(await background(), light);
});
