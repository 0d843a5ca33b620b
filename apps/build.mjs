// Builds the apps named on the command line, or all of them.
import { join } from 'node:path';
import { build } from 'vite';
import { APPS } from './server/catalog.mjs';

const names = process.argv.length > 2 ? process.argv.slice(2) : APPS.keys();
for (const name of names) {
  if (!APPS.has(name)) throw new Error(`unknown app "${name}"`);
  await build({ root: join(import.meta.dirname, name), build: { sourcemap: true } });
}
