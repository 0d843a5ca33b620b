// Runs the journey of each app in Surefoot alone: `node verdicts.mjs [--repeat N] [APP-FOLDER]...`.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { freePort, originsOf, withServer } from './server.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { repeat: { type: 'string', default: '1' } },
});
const all = join(import.meta.dirname, '../../compat');
const folders = positionals.length ? positionals : readdirSync(all).map((name) => join(all, name));

/**
 * @param {string} folder
 * @param {string} url
 */
async function passes(folder, url) {
  const own = originsOf(folder, Number(new URL(url).port)).flatMap((origin) => ['--allow', origin]);
  const run = ['run', join(folder, 'journey.md'), '--base-url', url, '--repeat', flags.repeat, ...own];
  const out = ['--out', join(tmpdir(), 'surefoot-compat')];
  return spawnSync(process.env.SUREFOOT ?? 'surefoot', [...run, ...out], { stdio: 'inherit' }).status === 0;
}

const apps = folders.filter((folder) => existsSync(join(folder, 'app.sh')));
const failed = [];
for (const folder of apps) {
  const passed = await withServer(folder, await freePort(), (url) => passes(folder, url)).catch((error) => {
    console.error(error.message);
    return false;
  });
  if (!passed) failed.push(folder);
}
console.log(
  `${apps.length - failed.length} of ${apps.length} apps passed`,
  ...failed.map((folder) => `\n  failed: ${folder}`),
);
process.exitCode = failed.length > 0 || apps.length === 0 ? 1 : 0;
