// Runs a page's commands in one shell, in a copy of project/ with the page's own files.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

import { startSite } from './site.mjs';

const { SUREFOOT, XTASK, CHROMIUM } = process.env;
const LIMIT_MS = 600_000;
const SHELL = join(import.meta.dirname, 'shell.sh');
const PLACEHOLDERS = [...readFileSync(SHELL, 'utf8').matchAll(/^([A-Z]+)\(\)/gm)].map(([, name]) => name);
const ADDRESS = /(?:localhost|127\.0\.0\.1):(\d+)/g;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/** Port 3000 becomes the app's and any other a free one, so that no command meets a server that is not its own. */
async function addressMapper(/** @type {string} */ all, /** @type {number} */ app) {
  const ports = new Map([['3000', app]]);
  for (const [, port] of all.matchAll(ADDRESS)) if (!ports.has(port)) ports.set(port, await freePort());
  return (/** @type {string} */ text) => text.replace(ADDRESS, (_, port) => `127.0.0.1:${ports.get(port)}`);
}

/** @param {import('./page.mjs').Command} command */
function statement({ line, text, code, isServer }) {
  const filled = text.replace(new RegExp(`(?<= )(${PLACEHOLDERS.join('|')})(?= |$)`, 'g'), '"$($1)"');
  const shown = `echo '$ '${JSON.stringify(text.split('\n')[0]).replace(/[$`]/g, '\\$&')}`;
  if (isServer) return `${shown}\n${filled} >>"$HOME/server-${line}.log" 2>&1 &\nstarted ${line}\n`;
  return `${shown}\n${filled}\nended $? ${code} ${line}\n`;
}

/** Says what went wrong. @param {import('./page.mjs').Page} page */
export async function runPage(page) {
  const [home, site] = [mkdtempSync(join(tmpdir(), 'surefoot-docs-')), await startSite()];
  const [project, log] = [join(home, 'project'), join(home, 'log')];
  const settings = readFileSync(join(import.meta.dirname, 'project/surefoot.toml'), 'utf8');
  const files = new Map([['surefoot.toml', settings], ...page.files]);
  const script = `export SUREFOOT_LISTEN=127.0.0.1:8700\n. ${JSON.stringify(SHELL)}\n${page.commands.map(statement).join('')}`;
  const withOwnPorts = await addressMapper([script, ...files.values()].join('\n'), site.port);
  cpSync(join(import.meta.dirname, 'project'), project, { recursive: true });
  for (const [name, content] of files) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), withOwnPorts(content));
  }
  mkdirSync(join(home, 'bin'));
  symlinkSync(SUREFOOT, join(home, 'bin/surefoot'));
  writeFileSync(join(home, 'page.sh'), withOwnPorts(script));

  const output = openSync(log, 'a');
  const shell = spawn('bash', [join(home, 'page.sh')], {
    cwd: project,
    env: {
      SUREFOOT,
      XTASK,
      CHROMIUM,
      HOME: home,
      PATH: `${home}/bin:${process.env.PATH}`,
      SUREFOOT_SECRET_PASSWORD: 'correct-horse',
    },
    stdio: ['ignore', output, output],
    detached: true,
    timeout: LIMIT_MS,
  });
  const [code] = await once(shell, 'exit');
  try {
    process.kill(-shell.pid, 'SIGKILL');
  } catch {
    // The page started no server.
  }
  site.stop();
  const said = readFileSync(log, 'utf8').trimEnd().split('\n');
  rmSync(home, { recursive: true, maxRetries: 5 });
  return code === 0
    ? []
    : said
        .slice(
          Math.max(
            0,
            said.findLastIndex((line) => line.startsWith('$ ')),
          ),
        )
        .slice(0, 60);
}
