// The benchmarks so far, and the dialog that starts one.
import { href } from '../address.js';
import { getAll, starter } from '../api.js';
import { action, ask, checklist, complaint, field, input } from '../parts/form.js';
import { ago, number } from '../parts/format.js';
import { destination, namesOf } from '../parts/launch.js';
import { heading, link, sheet } from '../parts/layout.js';
import { empty } from '../parts/states.js';
import { pagedTable } from '../parts/table.js';
import { h } from '../report/web/dom.js';

/** @import { Column } from '../parts/table.js' */
/** @import { Benchmark, Opener, Visit } from '../types.js' */

/** @type {Column<Benchmark>[]} */
const COLUMNS = [
  [
    'Benchmark',
    (each) => [link(each.name, href(['benchmarks', each.id]), '.name'), h('small', {}, each.planners.join(' · '))],
    'wide',
  ],
  ['Journeys', ({ journeys }) => number(journeys.length), 'figure'],
  ['Runs of each', ({ repeats }) => number(repeats), 'figure minor'],
  ['Launched', ({ created }) => ago(created), 'minor'],
];

/** @param {Visit} visit */
async function launchBenchmark(visit) {
  const [where, known, stored] = await Promise.all([
    destination(visit),
    getAll(['planners'], visit.signal),
    getAll(['journeys'], visit.signal),
  ]);
  if (known.length === 0) throw new Error('There is no planner to compare yet. An admin can add some under Settings.');
  if (stored.length === 0) throw new Error('There is no journey to run yet. Write one with a goal first.');
  const [name, repeats] = [input(), input({ type: 'number', min: 1, required: '', value: 3 })];
  const planners = checklist(
    'Planners',
    namesOf(known),
    known.map((planner) => planner.name),
  );
  const journeys = checklist(
    'Journeys',
    stored.map(({ id, title }) => [id, title]),
    [],
  );
  const fields = [
    h('div.pair', {}, field('Name', name), field('Runs of each', repeats)),
    planners.element,
    journeys.element,
    ...where.fields,
  ];
  const start = starter(['benchmarks']);
  ask('New benchmark', fields, 'Launch', async () => {
    const chosen = { planners: planners.values(), journeys: journeys.values() };
    if (chosen.planners.length === 0 || chosen.journeys.length === 0)
      throw new Error('Choose at least one planner and one journey.');
    const { id } = await start({
      name: name.value.trim() || undefined,
      repeats: Number(repeats.value),
      ...chosen,
      ...where.read(),
    });
    location.assign(href(['benchmarks', id]));
  });
}

/** @type {Opener} */
export async function benchmarksPage(visit) {
  const told = complaint();
  const list = await pagedTable({
    label: 'Benchmarks',
    columns: COLUMNS,
    path: ['benchmarks'],
    signal: visit.signal,
    whenEmpty: () =>
      empty(
        'No benchmarks yet',
        'A benchmark gives several planners the same goals, and compares what they achieve and spend.',
      ),
  });
  const create =
    visit.may('runner') && action('New benchmark', told, () => launchBenchmark(visit), { class: 'primary' });
  return {
    title: 'Benchmarks',
    element: sheet(heading('Benchmarks', { actions: [create] }), told, h('div.card', {}, list.element)),
  };
}
