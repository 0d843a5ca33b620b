#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { APPS, distOf, switchesOf } from './server/catalog.mjs';
import { startServer } from './server/server.mjs';

const USAGE =
  'usage: serve.mjs APP [--port N] [--bug NAME]... [--slow REGEX] [--record FILE] [--mailpit URL]';

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: { type: 'string', default: '0' },
      bug: { type: 'string', multiple: true, default: [] },
      slow: { type: 'string' },
      record: { type: 'string' },
      mailpit: { type: 'string' },
    },
  });
  if (positionals.length !== 1) throw new Error(USAGE);
  const [name] = positionals;
  if (!APPS.has(name)) throw new Error(`unknown app "${name}"; the apps are ${[...APPS.keys()].join(', ')}`);
  const known = switchesOf(name);
  const unknown = values.bug.find((bug) => !known.includes(bug));
  if (unknown !== undefined) throw new Error(`unknown bug "${unknown}"; ${name} has ${known.join(', ')}`);
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65535)
    throw new Error(`"${values.port}" is not a port`);
  if (!existsSync(distOf(name)))
    throw new Error(`${name} is not built; run "npm ci && npm run build" in apps/`);
  return {
    name,
    port: Number(values.port),
    bugs: new Set(values.bug),
    slow: values.slow ? new RegExp(values.slow) : undefined,
    record: values.record,
    mailpit: values.mailpit,
  };
}

try {
  // All state is in memory, so there is nothing to flush.
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => process.exit(0));
  console.log(await startServer(readOptions()));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
