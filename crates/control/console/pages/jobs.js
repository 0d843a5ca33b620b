// Batches of runs, the newest first.
import { href, noteInAddress } from '../address.js';
import { get, getAll, poll } from '../api.js';
import { action, complaint, field, select } from '../parts/form.js';
import { ago, number } from '../parts/format.js';
import { launch } from '../parts/launch.js';
import { heading, link, sheet } from '../parts/layout.js';
import { empty } from '../parts/states.js';
import { pagedTable } from '../parts/table.js';
import { jobBadge, jobOutcome } from '../parts/verdicts.js';
import { counted, fill, h } from '../report/web/dom.js';

/** @import { Column } from '../parts/table.js' */
/** @import { Job, Journey, Opener, Visit } from '../types.js' */

const REFRESH_MS = 3000;

/** @type {Column<Job>[]} */
const COLUMNS = [
  [
    'Journey',
    (job) => [
      link(job.journey.title, href(['jobs', job.id]), '.name'),
      h('small', {}, [job.environment ?? job.base_url, job.planner].filter(Boolean).join(' · ')),
    ],
    'wide',
  ],
  ['State', jobBadge],
  ['Verdicts', jobOutcome, 'minor'],
  ['Runs', ({ done, total }) => (done === total ? number(done) : `${number(done)} of ${number(total)}`), 'figure'],
  ['Launched', ({ created }) => ago(created), 'minor'],
];

/** @param {Visit} visit */
async function launchAny(visit) {
  /** @type {Journey[]} */
  const journeys = await getAll(['journeys'], visit.signal);
  if (journeys.length === 0) throw new Error('There is no journey to run yet. Write one first.');
  const journey = select(journeys.map(({ id, title, name }) => [id, `${title} (${name})`]));
  await launch(visit, {
    title: 'New job',
    choice: field('Journey', journey),
    subject: () => ({ journey: journey.value }),
  });
}

/** @type {Opener} */
export async function jobsPage(visit) {
  const { signal } = visit;
  const states = ['queued', 'running', 'done', 'cancelled'].map(
    (state) => /** @type {[string, string]} */ ([state, state]),
  );
  const state = select([['', 'Any state'], ...states], visit.query.state, { 'aria-label': 'State' });
  const [told, fleet] = [complaint(), h('span')];
  async function showFleet() {
    const { queued, running, workers } = await get(['status'], signal);
    fill(fleet, `${number(running)} running · ${number(queued)} queued · ${counted(workers, 'worker')}`);
  }
  const whenEmpty = () =>
    state.value
      ? empty(`No job is ${state.value}`, 'Choose another state.')
      : empty('No jobs yet', 'A job runs one journey, once or many times.');
  const [list] = await Promise.all([
    pagedTable({
      label: 'Jobs',
      columns: COLUMNS,
      path: ['jobs'],
      query: () => ({ state: state.value }),
      signal,
      whenEmpty,
    }),
    showFleet(),
  ]);
  state.addEventListener('change', () => {
    noteInAddress({ state: state.value });
    list.restart();
  });
  poll(REFRESH_MS, signal, () => Promise.all([list.refresh(), showFleet()]));
  const create = visit.may('runner') && action('New job', told, () => launchAny(visit), { class: 'primary' });
  return {
    title: 'Jobs',
    element: sheet(heading('Jobs', { about: fleet, actions: [state, create] }), told, h('div.card', {}, list.element)),
  };
}
