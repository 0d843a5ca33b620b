// The HTML report in Chromium. `cargo xtask report` runs this, with the binary in SUREFOOT.
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { expect } from '@playwright/test';

import { launchChromium } from '../common/chromium.mjs';
import { HOSTILE, writeReports } from './runs.mjs';

/** @import { Browser, Page } from 'playwright-core' */

const TABS = ['Step', 'State', 'Changes', 'Network', 'Console', 'Checks', 'Graph', 'Run'];
/** Whatever the length of the run. */
const MOST_ELEMENTS = 1000;

const folder = await mkdtemp(join(tmpdir(), 'surefoot-report-'));
/** @type {Browser} */
let browser;

before(async () => {
  await writeReports(folder);
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  await rm(folder, { recursive: true });
});

/**
 * The test also fails on an exception, a breach of the report's policy, or any request.
 * @type {(name: string, address: string, check: (page: Page) => Promise<void>) => void}
 */
function onReport(name, address, check) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, offline: true });
    /** @type {string[]} */
    const troubles = [];
    const url = `${pathToFileURL(folder)}/${address}`;
    page.on('pageerror', (error) => troubles.push(error.message));
    page.on('console', (message) => troubles.push(message.text()));
    page.on('request', (request) => request.isNavigationRequest() || troubles.push(request.url()));
    try {
      await page.goto(url);
      await check(page);
    } finally {
      await page.close();
      assert.deepEqual(troubles, []);
    }
  });
}

/** @param {Page} page */
const currentStep = (page) => page.getByRole('listbox', { name: 'Steps' }).getByRole('option', { selected: true });
/** @param {Page} page */
const currentTab = (page) => page.getByRole('tab', { selected: true });

onReport('a failure opens at its step, and its explanation leads to the request', 'failure.html', async (page) => {
  await expect(currentStep(page)).toContainText('Expect to see "Saved"');
  await expect(page.getByRole('tabpanel')).toContainText('Why it fell short');
  await page.getByRole('list', { name: 'Why' }).getByRole('link', { name: /500/ }).click();
  await expect(currentTab(page)).toHaveText('Network');
  const details = page.getByRole('region', { name: 'Details' });
  await expect(details).toContainText(/POST \/api\/notes.*first note.*disk full/s);
  await details.getByRole('link', { name: 'step 2: Click "Save"' }).click();
  await expect(currentTab(page)).toHaveText('Step');
  await page.goBack();
  await expect(currentTab(page)).toHaveText('Network');
});

onReport('the picture outlines the target', 'failure.html#step=2', async (page) => {
  const picture = page.getByRole('img', { name: 'The page before step 2' });
  await expect(picture).toHaveJSProperty('naturalWidth', 1280);
  const [screen, target] = [await picture.boundingBox(), await page.getByLabel('The target').boundingBox()];
  const inPage = (/** @type {number} */ length) => Math.round((length * 1280) / screen.width);
  assert.deepEqual([inPage(target.x - screen.x), inPage(target.y - screen.y)], [8, 8]);
  await page.getByRole('button', { name: 'Enlarge' }).click();
  assert.ok((await picture.boundingBox()).width >= 1280);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'After' }).click();
  await expect(page.getByRole('img', { name: 'The page after step 2' })).toBeVisible();
});

onReport('the keyboard reaches every view, and the address keeps the place', 'failure.html', async (page) => {
  await page.keyboard.press('k');
  await expect(currentStep(page)).toContainText('Click "Save"');
  await page.getByRole('listbox', { name: 'Steps' }).press('Home');
  await expect(currentStep(page)).toContainText('Go to');
  await page.getByRole('slider', { name: 'Timeline' }).press('ArrowRight');
  await expect(currentStep(page)).toContainText('Click "Save"');
  for (const [index, tab] of TABS.entries()) {
    await page.keyboard.press(`${index + 1}`);
    await expect(currentTab(page)).toContainText(tab);
  }
  await currentTab(page).press('ArrowLeft');
  await expect(page.getByRole('tab', { name: 'Graph' })).toBeFocused();
  await expect(page.getByRole('tabpanel').getByRole('option', { name: /terminal pass/ })).toContainText('not taken');
  await expect(page.getByRole('tabpanel').getByRole('option', { name: 'terminal fail taken' })).toBeVisible();
  await page.waitForURL(/step=2.*tab=graph|tab=graph.*step=2/);
  await page.reload();
  await expect(currentTab(page)).toHaveText('Graph');
  await expect(currentStep(page)).toContainText('Click "Save"');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toBeVisible();
});

onReport('a place that does not exist falls back', 'failure.html#step=99&tab=constructor&event=-4', async (page) => {
  await expect(currentStep(page)).toContainText('Expect to see "Saved"');
  await expect(currentTab(page)).toHaveText('Step');
});

onReport('the theme follows the system, and can be switched', 'failure.html', async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.notEqual(await background(), light);
  await page.keyboard.press('t');
  assert.equal(await background(), light);
});

onReport('two runs of a journey open side by side', 'pair.html', async (page) => {
  await expect(page.getByRole('img', { name: 'The page after step 3' })).toHaveCount(2);
  await expect(page.getByRole('list', { name: 'The first difference' })).toContainText('500');
  await expect(page.locator('.both ins')).toContainText('Saved');
});

onReport('a suite lists its runs, and filters them', 'suite.html', async (page) => {
  const runs = page.getByRole('listbox', { name: 'Runs' });
  await expect(runs.getByRole('option')).toHaveText([/^fail/, /^fail/, /^pass/]);
  await page.getByRole('searchbox').fill('save a');
  await expect(runs.getByRole('option')).toHaveCount(2);
  await runs.press('ArrowDown');
  await runs.press('Enter');
  await expect(page).toHaveTitle(/^pass: Save a note/);
  await page.keyboard.press('3');
  await page.getByRole('option', { name: /Saved/ }).getByRole('link', { name: 'POST /api/notes → 200' }).click();
  await expect(currentTab(page)).toHaveText('Network');
  await page.keyboard.press('u');
  await expect(runs).toBeVisible();
});

onReport('hostile text stays text', 'hostile.html#step=2', async (page) => {
  await expect(page.getByRole('heading', { level: 1 })).toContainText('<b>Hostile</b>');
  for (const tab of TABS) {
    await page.getByRole('tab', { name: tab }).click();
    const panel = page.getByRole('tabpanel');
    if (['Changes', 'Network', 'Console'].includes(tab)) await panel.getByRole('listbox').press('End');
    if (!['Checks', 'Graph', 'Run'].includes(tab)) await expect(panel).toContainText(HOSTILE.slice(0, 30));
    await expect(
      page.locator('body :is(b, style, [onerror], a:not([href^="#"]), img:not([src^="data:"]))'),
    ).toHaveCount(0);
  }
  await expect(page).toHaveTitle(/^fail/);
});

onReport('a run of 1,000 steps keeps a small document', 'long.html', async (page) => {
  await expect(page.getByText('1,000 steps')).toBeVisible();
  for (const [index, tab] of TABS.entries()) {
    await page.keyboard.press(`${index + 1}`);
    for (const step of [1000, 500, 1]) {
      await page.getByRole('slider', { name: 'Timeline' }).fill(`${step - 1}`);
      await expect(currentStep(page)).toHaveAttribute('aria-posinset', `${step}`);
      await expect(currentStep(page)).toBeInViewport();
      const elements = await page.locator('*').count();
      assert.ok(elements < MOST_ELEMENTS, `${tab} at step ${step} has ${elements} elements`);
    }
  }
  await page.getByRole('tab', { name: 'State' }).click();
  await page.getByRole('slider', { name: 'Timeline' }).fill('998');
  await expect(page.getByRole('tabpanel').locator('del, ins')).toHaveText([/Count 665/, /Count 666/]);
});
