// A run without evidence: one that is under way, or whose artifacts are gone.
import { href } from '../address.js';
import { listen, poll } from '../api.js';
import { APPROVALS_MS, waitingApprovals } from '../parts/approval.js';
import { complaint } from '../parts/form.js';
import { NONE, dateAndTime } from '../parts/format.js';
import { card, heading, sheet } from '../parts/layout.js';
import { empty } from '../parts/states.js';
import { fixedTable, table } from '../parts/table.js';
import { runBadge, runName } from '../parts/verdicts.js';
import { badge, fill, h } from '../report/web/dom.js';

/** @import { Column } from '../parts/table.js' */
/** @import { LostAttempt, Page, Run, RunStep, Visit } from '../types.js' */

/** @type {Column<RunStep>[]} */
const STEPS = [
  ['Step', ({ step }) => step],
  ['Text', ({ text, reason }) => [text, reason && h('small', {}, reason)], 'wide'],
  ['Outcome', ({ accepted }) => badge(accepted === null ? 'running' : accepted ? 'pass' : 'fail')],
];

/** @type {Column<LostAttempt>[]} */
const ATTEMPTS = [
  ['Attempt', ({ attempt }) => `${attempt}`],
  ['Worker', ({ worker }) => worker ?? NONE, 'wide'],
  ['Lost', ({ lost }) => dateAndTime(lost)],
];

/** @param {Run} run */
export const attemptsTable = ({ lost_attempts }) => fixedTable('Lost attempts', ATTEMPTS, lost_attempts);

/** @type {(visit: Visit, run: Run, whyNoEvidence?: string) => Page} */
export function runOutline(visit, run, whyNoEvidence) {
  const [state, attempts, trouble, steps] = [h('span'), h('div'), complaint(), table('Steps', STEPS)];
  const approvals = waitingApprovals(visit, (approval) => approval.run === run.id);
  const isLive = run.state !== 'done';
  const none = isLive
    ? empty('No step has begun', 'Steps appear here once a worker has the run.')
    : empty('No steps', 'None was recorded.');

  /** @param {Run} latest */
  function draw(latest) {
    fill(state, runBadge(latest));
    steps.show(latest.steps);
    [steps.element.hidden, none.hidden] = [latest.steps.length === 0, latest.steps.length > 0];
    fill(attempts, latest.lost_attempts.length > 0 && card('Lost attempts', attemptsTable(latest)));
  }

  draw(run);
  if (isLive) {
    const take = (/** @type {string} */ name, /** @type {Run} */ latest) =>
      name === 'end' ? visit.reload() : draw(latest);
    listen(
      ['runs', run.id, 'events'],
      visit.signal,
      take,
      (text) => trouble.textContent === text || fill(trouble, text),
    );
    poll(APPROVALS_MS, visit.signal, approvals.refresh);
  }
  const element = sheet(
    heading(run.title, {
      up: ['Job', href(['jobs', run.job])],
      beside: state,
      about: `${runName(run)} · seed ${run.seed}`,
    }),
    trouble,
    approvals.element,
    run.reason && h('p.why', { 'data-tone': run.verdict }, run.reason),
    whyNoEvidence && h('p.why', {}, whyNoEvidence),
    card('Steps', [steps.element, none]),
    attempts,
  );
  return { title: `${run.verdict ?? run.state}: ${run.title}`, element };
}
