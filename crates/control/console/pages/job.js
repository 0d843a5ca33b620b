// One batch, as it runs.
import { href, noteInAddress } from '../address.js';
import { call, get, listen, poll } from '../api.js';
import { waitingApprovals } from '../parts/approval.js';
import { action, ask, complaint, select } from '../parts/form.js';
import { dateAndTime, number, span, spoken } from '../parts/format.js';
import { launch } from '../parts/launch.js';
import { card, heading, link, sheet, tiles } from '../parts/layout.js';
import { empty } from '../parts/states.js';
import { pagedTable, table } from '../parts/table.js';
import {
  OUTCOME_COLUMNS,
  VERDICTS,
  VERDICT_CHOICES,
  countsText,
  jobBadge,
  jobBar,
  runLink,
} from '../parts/verdicts.js';
import { button, counted, fill, h } from '../report/web/dom.js';

/** @import { Column } from '../parts/table.js' */
/** @import { Job, Opener, Run, Visit } from '../types.js' */

const REFRESH_MS = 1000;
const MOST_UNDER_WAY = 8;

/** @type {Column<Run>[]} */
const UNDER_WAY = [
  ['Run', (run) => runLink(run)],
  [
    'Step',
    ({ steps }) =>
      steps.slice(-1).map(({ step, text }) => h('span.clipped', {}, h('span.label', {}, step), ` ${text}`)),
    'wide',
  ],
  ['Worker', ({ worker }) => worker, 'minor'],
];

/** @param {Job} job */
const settingsOf = ({ journey, environment, base_url, planner, policy, created }) =>
  [
    journey.version ? `Version ${journey.version}` : 'Not stored',
    environment ?? base_url,
    planner && `planner ${planner}`,
    policy && `policy ${policy}`,

    dateAndTime(created),
  ]
    .filter(Boolean)
    .join(' · ');

/** @param {Job} job */
function progressOf({ done, total, running, queued, created, finished, state }) {
  if (!finished)
    return `${number(done)} of ${counted(total, 'run')} done · ${number(running)} running · ${number(queued)} queued`;
  return `${counted(done, 'run')} ${state === 'cancelled' ? 'ended' : 'done'} in ${span(Date.parse(finished) - Date.parse(created))}`;
}

/** @type {(visit: Visit, job: Job, told: HTMLElement) => HTMLElement[]} */
function actionsOf(visit, job, told) {
  const { id, version, title } = job.journey;
  const warning = h('p', {}, 'Queued runs will not start. Those under way stop, and run their teardown.');
  const cancel = () =>
    ask('Cancel this job?', [warning], 'Cancel the job', () => call('POST', ['jobs', job.id, 'cancel']));
  const again = () => launch(visit, { title: `Run ${title}`, subject: () => ({ journey: id, version }), like: job });
  return [button('Cancel…', cancel), action('Run again…', told, again, { hidden: id ? null : '' })];
}

/** @type {Opener} */
export async function jobPage(visit) {
  const { id, signal } = visit;
  const verdict = select(VERDICT_CHOICES, visit.query.verdict, { 'aria-label': 'Verdict' });
  const approvals = waitingApprovals(visit, (approval) => approval.job === id);
  /** @type {Job} */
  let job = await get(['jobs', id], signal);
  const list = await pagedTable({
    label: 'Runs',
    columns: [['Run', (run) => runLink(run)], ...OUTCOME_COLUMNS, ['Seed', ({ seed }) => `${seed}`, 'figure minor']],
    path: ['jobs', id, 'runs'],
    query: () => ({ verdict: verdict.value }),
    signal,
    whenEmpty: () => empty('No such runs', 'No run of this job has that verdict.'),
  });
  verdict.addEventListener('change', () => {
    noteInAddress({ verdict: verdict.value });
    list.restart();
  });

  const [told, trouble, state, summary] = [complaint(), complaint(), h('span'), h('div.summary')];
  const ending = h('p.unseen', { role: 'status' });
  const [cancel, again] = actionsOf(visit, job, told);
  /** @type {Map<string, Run>} */
  const running = new Map();
  const underWay = table('Under way', UNDER_WAY);
  const underWayCard = card('Under way', underWay.element);
  let isDrawDue = false;

  function draw() {
    isDrawDue = false;
    const { counts, done, total, finished } = job;
    const progress = {
      role: 'progressbar',
      'aria-label': 'Runs done',
      'aria-valuenow': done,
      'aria-valuemax': total,
    };
    fill(state, jobBadge(job));
    fill(
      summary,
      h('div', progress, jobBar(job)),
      h('p.muted', {}, progressOf(job)),
      tiles(VERDICTS.map((each) => [spoken(each), number(counts[each]), counts[each] > 0 && each])),
    );
    cancel.hidden = Boolean(finished) || job.state === 'cancelled';
    underWay.show([...running.values()].slice(0, MOST_UNDER_WAY));
    underWayCard.hidden = Boolean(finished);
    // It never shrinks, or the list below would jump with each run.
    underWay.element.style.minHeight = `${underWay.element.offsetHeight}px`;
  }

  const refresh = () => Promise.all([list.refresh(), approvals.refresh()]);

  /** @type {(name: string, data: any) => void} */
  function take(name, data) {
    if (name !== 'run') job = data;
    else if (data.state === 'running') running.set(data.id, data);
    else running.delete(data.id);
    if (name === 'end') fill(ending, `The job has ended: ${countsText(job.counts)}`);
    // A large job sends many events a frame.
    if (!isDrawDue) requestAnimationFrame(draw);
    isDrawDue = true;
  }

  /** @param {string} text */
  function tell(text) {
    // The end of any of these may be missed.
    if (text) running.clear();
    if (trouble.textContent !== text) fill(trouble, text);
  }

  draw();
  if (!job.finished) {
    // Ends are numbered in order, and the list has those so far.
    listen(['jobs', id, 'events'], signal, take, tell, () => ({ 'last-event-id': `${job.done - 1}` }));
    poll(REFRESH_MS, signal, async () => {
      const hadEnded = Boolean(job.finished);
      await refresh();
      return !hadEnded;
    });
  }
  const top = heading(job.journey.title, {
    up: job.benchmark ? ['Benchmark', href(['benchmarks', job.benchmark])] : ['Jobs', href(['jobs'])],
    beside: state,
    about: settingsOf(job),
    actions: [
      job.journey.id && link('Journey', href(['journeys', job.journey.id]), '.button'),
      ...(visit.may('runner') ? [cancel, again] : []),
    ],
  });
  const element = sheet(
    top,
    told,
    trouble,
    ending,
    approvals.element,
    summary,
    underWayCard,
    card('Runs', list.element, verdict),
  );
  return { title: `Job: ${job.journey.title}`, element };
}
