// Stands in for `surefoot run JOURNEY FLAGS...`: exports the journey, imports that test, and runs what comes of it.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [journey, ...flags] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'surefoot-round-trip-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

execFileSync(process.env.SUREFOOT, ['export', '--playwright', journey, '--out', join(folder, 'again.spec.js')]);
execFileSync(process.env.SUREFOOT, ['import', join(folder, 'again.spec.js')]);
const words = ['run', join(folder, 'again.md'), '--no-pictures', '--out', folder, ...flags];
process.exitCode = spawnSync(process.env.SUREFOOT, words, { stdio: 'inherit' }).status ?? 1;
