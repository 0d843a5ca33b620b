// The console in Surefoot's own engine: each journey of `journeys` has to pass.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { surefoot } from '../planners/harness.mjs';
import { startRig } from './rig.mjs';

const rig = await startRig();
const folder = join(import.meta.dirname, 'journeys');

before(rig.furnish);
after(rig.stop);

for (const name of readdirSync(folder).filter((file) => file.endsWith('.md'))) {
  test(name, async () => {
    const words = ['run', join(folder, name), '--base-url', rig.url, '--json', '--no-pictures'];
    const { verdict, line, reason, warnings } = JSON.parse(
      await surefoot(rig.folder, words, { SUREFOOT_SECRET_KEY: rig.key }),
    );
    assert.deepEqual({ verdict, line, reason, warnings }, { verdict: 'pass', line: null, reason: null, warnings: [] });
  });
}
