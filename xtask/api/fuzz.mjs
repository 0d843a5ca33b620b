// `cargo xtask api [EXAMPLES]`: schemathesis on every route. No answer may be a 5xx, or depart from the document.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { install } from '../fleet/installation.mjs';
import { stopAll } from '../fleet/process.mjs';
import { expecting, furnish } from './shop.mjs';

const CHECKS = 'not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance';
/** Without a number, the same few examples each time. */
const [examples] = process.argv.slice(2);
const EFFORT = examples ? `--max-examples ${examples}` : '--max-examples 5 --seed 1 --phases examples,coverage,fuzzing';

/** @param {string} route @param {string} id */
const given = (route, id) =>
  `[[operations]]\ninclude-path-regex = '^/api/v1/${route}'\nparameters = { 'path.id' = '${id}' }\n`;

const folder = mkdtempSync(join(tmpdir(), 'surefoot-api-'));
try {
  const site = await install(folder, 'api', { slots: 1 });
  const { failure } = await furnish(site, folder, 'api');
  const journey = await site.call('/journeys', { text: expecting('Shop') });
  // Made-up ids would all end at 404, and the events of a job that never runs would not end at all.
  const ids = [
    given('runs/', failure.id),
    given('jobs/.*/(events|runs)', failure.job),
    given('journeys/.*/', journey.id),
  ];
  writeFileSync(join(folder, 'schemathesis.toml'), ids.join('\n'));
  const flags = `--checks ${CHECKS} ${EFFORT} --generation-database none --suppress-health-check all --warnings off`;
  const words = ['run', `${site.url}/openapi.json`, ...flags.split(' '), '--request-timeout', '120'];
  const fuzzer = spawn(
    process.env.SCHEMATHESIS ?? 'schemathesis',
    [...words, '-H', `Authorization: Bearer ${site.key}`],
    {
      cwd: folder,
      stdio: 'inherit',
    },
  );
  const [code] = await once(fuzzer, 'exit');
  const events = site.server.events();
  const faults = events.filter((event) => event.level === 'ERROR' || event.status >= 500);
  for (const fault of faults) console.error(JSON.stringify(fault));
  const statuses = events.map((event) => event.status).filter(Boolean);
  console.log(`${statuses.length} requests, of which ${statuses.filter((status) => status < 300).length} succeeded`);
  process.exitCode = code === 0 && faults.length === 0 ? 0 : 1;
} finally {
  await stopAll();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
