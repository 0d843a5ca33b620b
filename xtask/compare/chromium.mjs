// The journey in Chromium: the exported test, with Playwright's `expect` and a `test` that looks after each step.
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';

import { launchChromium, loadExport } from '../common/chromium.mjs';
import { meanings } from './accessibility.mjs';
import { Clock } from './clock.mjs';
import { probe } from './probe.mjs';

/** @import { BrowserContext, Page, Request } from 'playwright-core' */

/** A journey's timeout is in page time, which a busy machine does not use up. */
const PATIENCE = 3;
const QUIET_MS = 300;
/** No page says when its timers are done, so one that seems to be behind Surefoot's gets more time. */
const MOST_LOOKS = 4;
const LONGEST_SETTLING_MS = 8000;
/** A request that is open for longer is taken for a long poll. */
const LONGEST_REQUEST_MS = 3000;
/** A step that takes longer may be waiting for a timer that is held. */
const STUCK_MS = 3000;

/** @param {BrowserContext} context */
function watch(context) {
  /** @type {Pick<Observation, 'requests' | 'exceptions'> & { open: Map<Request, number> }} */
  const log = { requests: [], exceptions: [], open: new Map() };
  context.on('request', (request) => log.open.set(request, Date.now()));
  context.on('response', (answer) => log.requests.push([answer.request().method(), answer.url(), answer.status()]));
  context.on('requestfinished', (request) => log.open.delete(request));
  context.on('requestfailed', (request) => log.open.delete(request));
  context.on('weberror', (error) => log.exceptions.push(error.error().message));
  return log;
}

/**
 * Waits until requests and short animations have ended and the markup stays the same.
 * @param {Page} page @param {Map<Request, number>} open @param {Clock} clock
 */
async function settle(page, open, clock) {
  const state = () => {
    const ends = (/** @type {Animation} */ each) => each.effect.getComputedTiming().endTime !== Infinity;
    const moving = document
      .getAnimations()
      .some((each) => each.playState === 'running' && each.playbackRate && ends(each));
    return moving || document.readyState !== 'complete' ? NaN : document.documentElement.outerHTML.length;
  };
  for (
    let before = NaN, end = Date.now() + LONGEST_SETTLING_MS;
    Date.now() < end && !page.isClosed();
    await sleep(QUIET_MS)
  ) {
    await clock.advanceTo(clock.now);
    const loading = [...open.values()].some((start) => Date.now() - start < LONGEST_REQUEST_MS);
    const now = loading ? NaN : await page.evaluate(state).catch(() => NaN);
    if (now === before) return;
    before = now;
  }
}

/**
 * Lets page time pass while a step is stuck: at once up to where Surefoot was after it, and beyond that only slowly.
 * @param {Promise<void>} step @param {Clock} clock @param {number} end
 */
async function unstick(step, clock, end) {
  const isDone = (/** @type {number} */ within) => Promise.race([step.then(() => true), sleep(within, false)]);
  for (let wait = STUCK_MS; !(await isDone(wait)); wait = clock.now < end ? QUIET_MS : STUCK_MS) {
    await clock.advanceTo(clock.now < end ? Math.min(end, clock.now + QUIET_MS) : clock.now + QUIET_MS);
  }
}

/** Gives the test its `{{unique}}`, and lets each step tell which tab is current. @param {string} source @param {string} unique */
function instrument(source, unique) {
  return source
    .replace(/(?<=timeout: |setDefaultTimeout\()\d+/g, (limit) => `${PATIENCE * Number(limit)}`)
    .replace(/\{ unique: .* \}/, `{ unique: '${unique}' }`)
    .replace(/^( *await test\.step)\(/gm, '$1(() => page, ');
}

/**
 * A failed expectation is noted and the test goes on; a failed action ends it, as does the last step in `times`,
 * which has Surefoot's page time after each.
 * @param {string} source
 * @param {{ baseUrl: string, allowed: string[], unique: string, times: Map<number, number>,
 *   mayBeBehind: (side: Side, step: number) => boolean, shot?: (step: number) => string }} options
 * @returns {Promise<Side & { titles: Map<number, string> }>}
 */
export async function inChromium(source, { baseUrl, allowed, unique, times, mayBeBehind, shot }) {
  const side = { steps: new Map(), failures: new Map(), titles: new Map(), unique, origin: new URL(baseUrl).origin };
  /** @type {ReturnType<typeof watch>} */
  let log;
  /** @type {Clock} */
  let clock;
  let [isInStep, hasEnded] = [false, false];

  /** @param {() => Page} tab @param {string} title @param {() => Promise<void>} perform */
  const takeStep = async (tab, title, perform) => {
    const step = parseInt(title);
    if (isInStep) return perform();
    if (hasEnded) return;
    // The rules under Always and Recovery are steps of the test too.
    if (!times.has(step)) return perform().catch(() => side.failures.set(step, `${title} was broken`));
    isInStep = true;
    const performing = perform().catch((error) => {
      side.failures.set(step, stripVTControlCharacters(error.message).replace(/\s+/g, ' '));
      hasEnded = !/^\d+\. (Expect|Verify|Check that|Wait until)/i.test(title);
    });
    await unstick(performing, clock, times.get(step));
    isInStep = false;
    hasEnded ||= step === [...times.keys()].at(-1);
    side.titles.set(step, title);
    // What is only briefly there would be gone after a look, so the next step's look has to do for both.
    if (!hasEnded && new RegExp(`step\\('${step + 1}\\. .*\\bbriefly\\b`, 'i').test(source)) return;
    await settle(tab(), log.open, clock);
    const hasMoved = await clock.advanceTo(times.get(step));
    for (let look = 1; look <= MOST_LOOKS; look++) {
      if (hasMoved || look > 1) await settle(tab(), log.open, clock);
      // A popup may have closed itself.
      const page = tab().isClosed() ? tab().context().pages().at(-1) : tab();
      if (!page) return;
      const [{ url, elements }, found] = await Promise.all([page.evaluate(probe, true), meanings(page)]);
      const [requests, exceptions] = [[...log.requests], [...log.exceptions]];
      side.steps.set(step, {
        url,
        time: clock.now,
        elements: new Map(elements),
        meanings: found,
        requests,
        exceptions,
      });
      if (shot) await page.screenshot({ path: shot(step) });
      if (!mayBeBehind(side, step)) return;
      await sleep(look * QUIET_MS);
    }
  };

  const { run, settings } = loadExport(instrument(source, unique), takeStep);
  const browser = await launchChromium([baseUrl, ...allowed].map((origin) => new URL(origin).hostname));
  try {
    const context = await browser.newContext({ baseURL: baseUrl, ...settings });
    context.setDefaultNavigationTimeout(60_000);
    log = watch(context);
    clock = new Clock(context);
    // A test that sets or moves the clock has Playwright's.
    if (!source.includes('page.clock.')) await clock.install();
    await run({ page: await context.newPage(), context });
  } finally {
    await browser.close();
  }
  return side;
}
