// Runs of all jobs, the newest first.
import { href, noteInAddress } from '../address.js';
import { poll } from '../api.js';
import { select } from '../parts/form.js';
import { ago } from '../parts/format.js';
import { heading, link, sheet } from '../parts/layout.js';
import { empty } from '../parts/states.js';
import { pagedTable } from '../parts/table.js';
import { OUTCOME_COLUMNS, VERDICT_CHOICES, runLink, runName } from '../parts/verdicts.js';
import { h } from '../report/web/dom.js';

/** @import { Opener } from '../types.js' */

const REFRESH_MS = 5000;

/** @type {Opener} */
export async function runsPage({ query: { journey, verdict: asked }, signal }) {
  const verdict = select(VERDICT_CHOICES, asked, { 'aria-label': 'Verdict' });
  const query = () => ({ journey, verdict: verdict.value });
  const list = await pagedTable({
    label: 'Runs',
    columns: [
      ['Journey', (run) => [runLink(run, run.title), h('small', {}, runName(run))], 'lead'],
      ...OUTCOME_COLUMNS,
      ['Launched', ({ created }) => ago(created), 'minor'],
    ],
    path: ['runs'],
    query,
    signal,
    whenEmpty: () =>
      verdict.value
        ? empty('No such runs', 'No run has that verdict.')
        : empty(
            'No runs yet',
            'They appear here as soon as a job is launched.',
            link('Go to the journeys', href(['journeys']), '.button'),
          ),
  });
  verdict.addEventListener('change', () => {
    noteInAddress(query());
    list.restart();
  });
  poll(REFRESH_MS, signal, list.refresh);
  const title = journey ? `Runs of ${journey}` : 'Runs';
  const top = heading(title, {
    up: journey ? ['All runs', href(['runs'])] : undefined,
    actions: [verdict, journey && link('Flakiness', href(['flakiness'], { journey }), '.button')],
  });
  return { title, element: sheet(top, h('div.card', {}, list.element)) };
}
