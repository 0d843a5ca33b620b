// What is measured: an app's journey, against a fresh server for each tool.
import { once } from 'node:events';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

import { startApp } from '../common/servers.mjs';
import { freePort, originsOf, withServer } from '../compare/server.mjs';
import { surefoot } from '../compare/surefoot.mjs';

/** @typedef {<T>(work: (subject: Subject) => Promise<T>) => Promise<T>} Served */

/** @template T @param {(folder: string) => Promise<T>} work */
async function inScratch(work) {
  const folder = await mkdtemp(join(tmpdir(), 'surefoot-bench-'));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}

/** A folder with an `app.sh` and a `journey.md`. @param {string} folder @returns {Served} */
const packaged = (folder) => async (work) => {
  const port = await freePort();
  const subject = { journey: resolve(folder, 'journey.md'), allowed: originsOf(folder, port) };
  return withServer(folder, port, (url) => work({ ...subject, url }));
};

/** A journey in `apps/APP/journeys`. @param {string} path @returns {Served} */
const owned = (path) => async (work) => {
  const { url, stop } = await startApp(basename(resolve(path, '../..')));
  return work({ journey: resolve(path), url, allowed: [] }).finally(stop);
};

/** @param {string} path */
export const servedFrom = (path) => (path.endsWith('.md') ? owned(path) : packaged(path));

/** The same journey, cut after that many steps. @param {Served} served @param {number} steps @returns {Served} */
export const opening = (served, steps) => (work) =>
  served((subject) =>
    inScratch(async (folder) => {
      const { nodes } = JSON.parse(await surefoot(['check', '--json', subject.journey]));
      const next = nodes.find((/** @type {any} */ node) => node.step?.number === steps + 1)?.step.line;
      const lines = (await readFile(subject.journey, 'utf8')).split('\n').slice(0, next ? next - 1 : undefined);
      const journey = join(folder, basename(subject.journey));
      await cp(dirname(subject.journey), folder, { recursive: true });
      await writeFile(journey, lines.join('\n'));
      return work({ ...subject, journey });
    }),
  );

/**
 * A table, and a journey that counts up in one of its cells with each click.
 * @param {number} rows @param {number} clicks
 * @param {boolean} isWidest Whether the cell sets its column's width, so that a wider number moves every row.
 * @returns {Served}
 */
export const table = (rows, clicks, isWidest) => (work) =>
  inScratch(async (folder) => {
    const row = (/** @type {number} */ index) =>
      `<tr><td>Item ${index}<td>${index && !isWidest ? 1000 : 0}<td><button>Edit</button>`;
    const page = `<!doctype html><button onclick="++document.querySelector('td + td').textContent">Add one</button>
      <table>${Array.from({ length: rows }, (_, index) => row(index)).join('')}</table>`;
    const journey = join(folder, 'journey.md');
    await writeFile(journey, `- Go to "/"\n${'- Click the "Add one" button\n'.repeat(clicks)}`);
    const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(page));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
    return work({ journey, url: `http://127.0.0.1:${port}`, allowed: [] }).finally(() =>
      server.close().closeAllConnections(),
    );
  });
