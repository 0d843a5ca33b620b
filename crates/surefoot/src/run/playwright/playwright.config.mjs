// The configuration for one exported journey. Surefoot writes it, the test and settings.json into a folder of their own.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { chromium } from '@playwright/test';

/** @type {{ baseURL: string, hosts: string[], timeout: number }} */
const { baseURL, hosts, timeout } = JSON.parse(readFileSync(new URL('settings.json', import.meta.url), 'utf8'));

/** @returns {string | undefined} Nothing for the browser that Playwright has installed. */
function executablePath() {
  if (process.env.SUREFOOT_CHROMIUM) return process.env.SUREFOOT_CHROMIUM;
  if (existsSync(chromium.executablePath())) return undefined;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file));
}

const onlyAllowed = `--host-resolver-rules=MAP * ~NOTFOUND${hosts.map((host) => `, EXCLUDE ${host}`).join('')}`;

/** @type {import('@playwright/test').PlaywrightTestConfig} */
export default {
  timeout,
  workers: 1,
  outputDir: 'output',
  updateSnapshots: 'none',
  reporter: [['json', { outputFile: 'report.json' }]],
  use: { baseURL, launchOptions: { executablePath: executablePath(), args: ['--no-proxy-server', onlyAllowed] } },
};
