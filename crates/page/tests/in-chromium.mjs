// Runs the files under web/ in Chromium, to confirm that they expect what a browser does.
//   node in-chromium.mjs [PART-OF-A-PATH]...
import { execSync } from 'node:child_process';
import { readFile, readdir } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { chromium } from 'playwright-core';

const root = join(import.meta.dirname, 'web');
const TYPES = { '.html': 'text/html; charset=utf-8', '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json', '.svg': 'image/svg+xml' };
const filters = process.argv.slice(2);
const names = (await readdir(root, { recursive: true }))
  .filter((name) => /^[^/]+\/[^/]+\.html$/.test(name) && (filters.length === 0 || filters.some((filter) => name.includes(filter))))
  .sort();

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? execSync('command -v chromium').toString().trim() });
const counts = { PASS: 0, FAIL: 0 };
for (const name of names) {
  const context = await browser.newContext({ locale: 'en-US', timezoneId: 'UTC' });
  await context.route('**', async (route) => {
    const { pathname, search } = new URL(route.request().url());
    if (pathname.startsWith('/bytes/')) return route.fulfill({ body: Buffer.from(search.slice(1), 'hex'), contentType: pathname.slice(7) });
    const body = pathname === '/echo' ? (route.request().postDataBuffer() ?? '') : await readFile(join(root, pathname)).catch(() => null);
    await route.fulfill({ status: body === null ? 404 : 200, body: body ?? '', contentType: TYPES[extname(pathname)] ?? 'text/plain' });
  });
  const page = await context.newPage();
  page.on('console', (message) => {
    const outcome = message.text().slice(0, 4);
    if (outcome in counts) counts[outcome]++;
    if (outcome === 'FAIL') console.log(`${name}: ${message.text()}`);
  });
  const done = page.waitForEvent('console', { predicate: (message) => message.text() === 'DONE' });
  await Promise.all([done, page.goto(`http://127.0.0.1:8000/${name}`)]).catch((error) => {
    counts.FAIL++;
    console.log(`${name}: FAIL ${error.message}`);
  });
  await context.close();
}
await browser.close();
console.log(`${counts.PASS} passed, ${counts.FAIL} failed`);
process.exitCode = counts.FAIL > 0 ? 1 : 0;
