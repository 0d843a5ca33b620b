// The team's journeys.
import { href, noteInAddress } from '../address.js';
import { action, complaint, input } from '../parts/form.js';
import { ago } from '../parts/format.js';
import { launch } from '../parts/launch.js';
import { heading, link, sheet } from '../parts/layout.js';
import { empty } from '../parts/states.js';
import { pagedTable } from '../parts/table.js';
import { h } from '../report/web/dom.js';

/** @import { Column } from '../parts/table.js' */
/** @import { Journey, Opener } from '../types.js' */

const TYPING_MS = 200;

/** @type {Opener} */
export async function journeysPage(visit) {
  const search = input({
    type: 'search',
    placeholder: 'Search',
    'aria-label': 'Search journeys',
    value: visit.query.search ?? null,
  });
  const told = complaint();
  const create = (/** @type {string} */ text) =>
    visit.may('runner') && link(text, href(['journeys', 'new']), '.button.primary');
  const run = (/** @type {Journey} */ { id, title }) =>
    action('Run…', told, () => launch(visit, { title: `Run ${title}`, subject: () => ({ journey: id }) }), {
      'aria-label': `Run ${title}`,
      'data-id': id,
    });
  /** @type {Column<Journey>[]} */
  const columns = [
    ['Journey', ({ id, title, name }) => [link(title, href(['journeys', id]), '.name'), h('small', {}, name)], 'wide'],
    ['Tags', ({ tags }) => tags.slice(0, 4).map((tag) => h('span.tag', {}, tag)), 'minor'],
    ['Version', ({ version }) => `${version}`, 'figure minor'],
    ['Changed', ({ updated }) => ago(updated), 'minor'],
    [
      'Actions',
      (journey) => [link('History', href(['runs'], { journey: journey.name })), visit.may('runner') && run(journey)],
      'tools',
    ],
  ];
  const list = await pagedTable({
    label: 'Journeys',
    columns,
    path: ['journeys'],
    query: () => ({ search: search.value.trim() }),
    signal: visit.signal,
    whenEmpty: () =>
      search.value.trim()
        ? empty('No journey matches', 'Try fewer words.')
        : empty(
            'No journeys yet',
            'A journey says in plain words what a person does in your app, and what they should see.',
            create('Write the first one'),
          ),
  });
  let timer = 0;
  search.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (visit.signal.aborted) return;
      noteInAddress({ search: search.value });
      list.restart();
    }, TYPING_MS);
  });
  const top = heading('Journeys', { actions: [search, create('New journey')] });
  return { title: 'Journeys', element: sheet(top, told, h('div.card', {}, list.element)) };
}
