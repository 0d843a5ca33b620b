// Keeps Chromium's long timers and animations on Surefoot's page time, so that a toast lasts for the same steps in both
// however slow the machine is. Short ones run in real time, and are over before either page is looked at.

/** @import { BrowserContext } from 'playwright-core' */

/** What lasts longer outlasts the rest that Surefoot takes before it is looked at: `QUIET` in probing.rs. */
const LONG_MS = 600;
/** The clock moves by no more at a time, so that what a timer starts in other tasks keeps its place. */
const STRIDE_MS = 500;

/** Runs in each document before its scripts, so it may use nothing from outside itself. @param {number} long */
function hold(long) {
  /** @type {Record<string, Function>} */
  const real = { setTimeout, setInterval, clearTimeout };
  /** @type {Map<number, { due: number, every?: number, run: () => void }>} */
  const held = new Map();
  let now = 0;

  for (const name of /** @type {const} */ (['setTimeout', 'setInterval'])) {
    /** @param {any} callback @param {any} delay @param {any[]} values */
    const start = (callback, delay, ...values) => {
      const isHeld = delay > long && typeof callback === 'function';
      if (!isHeld) return real[name].call(window, callback, delay, ...values);
      // An idle timer reserves the number.
      const id = real.setTimeout.call(window, () => {});
      const every = name === 'setInterval' ? Number(delay) : undefined;
      held.set(id, { due: now + Number(delay), every, run: () => callback.apply(window, values) });
      return id;
    };
    Object.assign(window, { [name]: start });
  }
  /** @param {any} id */
  function clear(id) {
    held.delete(Number(id));
    real.clearTimeout.call(window, id);
  }
  Object.assign(window, { clearTimeout: clear, clearInterval: clear });

  /** @param {number} by @returns {boolean} Whether one has ended. */
  function moveAnimations(by) {
    let hasEnded = false;
    for (const animation of document.getAnimations()) {
      const end = Number(animation.effect.getComputedTiming().endTime);
      if (end <= long || end === Infinity || animation.playState !== 'running' || animation.playbackRate < 0) continue;
      const time = Math.min(end, Number(animation.currentTime) + by);
      Object.assign(animation, { playbackRate: time < end ? 0 : 1, currentTime: time });
      hasEnded ||= time === end;
    }
    return hasEnded;
  }

  /** @param {number} by @returns {Promise<boolean>} Whether anything fell due. */
  async function advance(by) {
    const end = now + by;
    let hasRun = moveAnimations(by);
    for (;;) {
      const [id, timer] = [...held].sort(([, a], [, b]) => a.due - b.due)[0] ?? [];
      if (!timer || timer.due > end) break;
      [now, hasRun] = [timer.due, true];
      if (timer.every) timer.due += timer.every;
      else held.delete(id);
      real.setTimeout.call(window, timer.run);
      await new Promise((resolve) => real.setTimeout.call(window, resolve));
    }
    now = end;
    return hasRun;
  }
  Object.defineProperty(window, Symbol.for('surefoot.advance'), { value: advance });
}

export class Clock {
  /** In milliseconds of Surefoot's page time. */
  now = 0;

  /** @param {BrowserContext} context */
  constructor(context) {
    this.context = context;
  }

  install() {
    return this.context.addInitScript(hold, LONG_MS);
  }

  /** @param {number} time @returns {Promise<boolean>} Whether anything fell due. */
  async advanceTo(time) {
    let hasRun = false;
    do {
      const by = Math.max(0, Math.min(STRIDE_MS, time - this.now));
      this.now += by;
      const advance = (/** @type {number} */ ms) => Reflect.get(window, Symbol.for('surefoot.advance'))?.(ms);
      // A frame that has no document yet would never answer.
      const frames = this.context.pages().flatMap((page) => page.frames().filter((frame) => frame.url()));
      const answers = await Promise.all(frames.map((frame) => frame.evaluate(advance, by).catch(() => false)));
      hasRun ||= answers.includes(true);
    } while (this.now < time);
    return hasRun;
  }
}
