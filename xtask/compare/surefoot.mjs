// The journey in Surefoot.
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { probe } from './probe.mjs';

const BINARY = process.env.SUREFOOT ?? fileURLToPath(new URL('../../target/release/surefoot', import.meta.url));

/** What the command prints, whatever the verdict. @param {string[]} words @returns {Promise<string>} */
export function surefoot(words) {
  return new Promise((resolve, reject) => {
    execFile(BINARY, words, { maxBuffer: 1 << 29 }, (error, output, notes) =>
      output ? resolve(output) : reject(new Error(notes || `${BINARY}: ${error?.code}`)),
    );
  });
}

/**
 * @param {{ survey: { Survey: (Meaning & { path: string, sight: string, exposed: boolean })[] },
 *   result: { Text?: string, Refused?: string } } & Pick<Observation, 'time' | 'requests' | 'exceptions'>} line
 * @returns {Observation}
 */
function observation({ survey, result, time, requests, exceptions }) {
  if (!result.Text) throw new Error(`the probe failed in Surefoot: ${result.Refused}`);
  /** @type {ReturnType<typeof probe>} */
  const { url, elements } = JSON.parse(result.Text);
  // Visibility is what journeys go by, not what the probe makes of Surefoot's boxes.
  const seen = new Set(survey.Survey.filter(({ sight }) => sight === 'it is visible').map(({ path }) => path));
  return {
    url,
    time,
    elements: new Map(elements.map(([path, probed]) => [path, { ...probed, visible: seen.has(path) }])),
    meanings: new Map(survey.Survey.filter(({ exposed }) => exposed).map((element) => [element.path, element])),
    requests,
    exceptions,
  };
}

/** @param {string} journey @param {string} baseUrl @param {string[]} allowed @returns {Promise<Side>} */
export async function inSurefoot(journey, baseUrl, allowed) {
  const out = await mkdtemp(join(tmpdir(), 'surefoot-compare-'));
  const flags = ['--base-url', baseUrl, ...allowed.flatMap((origin) => ['--allow', origin]), '--out', out, '--json'];
  const output = await surefoot(['run', journey, ...flags, '--probe', `(${probe})(false)`]).finally(() =>
    rm(out, { recursive: true }),
  );
  const lines = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const report = lines.pop();
  return {
    steps: new Map(lines.filter((line) => line.survey.Survey).map((line) => [line.step, observation(line)])),
    failures: new Map(report.verdict === 'pass' ? [] : [[report.failed_step, report.reason]]),
    unique: report.bundle.slice(-8),
    origin: new URL(baseUrl).origin,
  };
}
