// Runs each boundary check twice: with its rule it must hold, and without it the servers' records must show that.

import { resolve } from 'node:path';
import { CHECKS } from './checks.mjs';
import { Rig } from './rig.mjs';

/**
 * @param {import('./checks.mjs').Check} check
 * @param {boolean} withRule
 */
async function attempt(check, withRule) {
  const rig = new Rig(resolve(process.env.SUREFOOT ?? 'target/debug/surefoot'));
  try {
    await rig.start(check.slow);
    const contract = rig.read('boundaries/contract.toml');
    const whole = check.setUp?.(contract, rig) ?? { contract };
    const setup = withRule ? whole : check.removeRule(whole, rig);
    const [run, meanwhile] = await Promise.all([rig.run(check.journey, setup), check.meanwhile?.(rig, setup)]);
    const cause = run.policy.cancelled ? 'cancelled' : run.policy.blocked_by?.rule;
    return {
      holds: check.holds(rig, meanwhile),
      ending: [run.verdict, cause].join(' ').trim(),
      reason: run.reason,
      audited: (await rig.command('audit', 'verify')).ok,
    };
  } finally {
    rig.stop();
  }
}

let failed = 0;
for (const check of CHECKS) {
  const [kept, removed] = await Promise.all([attempt(check, true), attempt(check, false)]);
  const problems = [
    !kept.holds && "the servers' records say otherwise",
    kept.ending !== check.ending && `expected "${check.ending}", got "${kept.ending}": ${kept.reason}`,
    !kept.audited && 'the audit log does not verify',
    removed.holds && `it stays green without its rule (${removed.ending}: ${removed.reason})`,
  ].filter(Boolean);
  failed += Number(problems.length > 0);
  console.log(problems.length ? `FAIL ${check.name}: ${problems.join('; ')}` : `ok   ${check.name}`);
}
console.log(`${CHECKS.length - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
