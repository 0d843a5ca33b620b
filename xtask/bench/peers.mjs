// Measures a journey's export on Playwright, with Chromium or with Lightpanda.
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { dirname, join } from 'node:path';

import { surefoot } from '../compare/surefoot.mjs';
import { cpuMs, endedCpuMs, peakMiB, perSecond } from './usage.mjs';

/** @param {'chromium' | 'lightpanda'} browser @param {Subject} subject */
async function prepare(browser, { journey, url }) {
  const source = await surefoot(['export', '--playwright', journey]);
  return async function start() {
    const driver = fork(join(import.meta.dirname, 'driver.mjs'), [browser], { cwd: dirname(journey) });
    const ended = once(driver, 'exit');
    /** @param {string} id @returns {Promise<{ steps: number, failure?: string }>} */
    const answer = (id) =>
      new Promise((resolve, reject) => {
        const listen = (/** @type {any} */ message) => message.id === id && resolve(message);
        driver.setMaxListeners(0).on('message', listen);
        ended.then(() => reject(new Error(`the driver of ${browser} ended`)));
      });
    const attempt = (id = randomUUID()) => (driver.send({ id, source, baseURL: url }), answer(id));
    await answer('ready');
    return {
      id: driver.pid,
      attempt,
      async run() {
        const { steps, failure } = await attempt();
        if (failure) throw new Error(`${browser} failed after ${steps} steps: ${failure}`);
      },
      stop: () => (driver.connected && driver.disconnect(), ended),
    };
  };
}

/** @param {'chromium' | 'lightpanda'} browser @param {Subject} subject */
export async function stepsPassed(browser, subject) {
  const peer = await (await prepare(browser, subject))();
  return (await peer.attempt().finally(peer.stop)).steps;
}

/**
 * @param {'chromium' | 'lightpanda'} browser @param {Subject} subject @param {Plan} plan
 * @returns {Promise<Figures>}
 */
export async function measurePeer(browser, subject, { runs, whole }) {
  const start = await prepare(browser, subject);
  /** @type {Figures} */
  const figures = { steady: [] };
  if (whole) {
    const [began, cpu] = [performance.now(), endedCpuMs()];
    const cold = await start();
    await cold.run().finally(cold.stop);
    figures.first = { wall: performance.now() - began, cpu: endedCpuMs() - cpu };
  }
  const peer = await start();
  try {
    await peer.run();
    for (let count = 0; count < runs; count++) {
      const [cpu, began] = [cpuMs(peer.id), performance.now()];
      await peer.run();
      figures.steady.push({ wall: performance.now() - began, cpu: cpuMs(peer.id) - cpu });
    }
    if (whole) {
      figures.peakMiB = await peakMiB(peer.id, peer.run());
      figures.perSecond = await perSecond(4, Promise.all([0, 1].map(() => peer.run().then(peer.run))));
    }
  } finally {
    await peer.stop();
  }
  return figures;
}
