// The console's sections, and the page for each address.
import { href } from './address.js';
import { approvalsPage } from './pages/approvals.js';
import { benchmarkPage } from './pages/benchmark.js';
import { benchmarksPage } from './pages/benchmarks.js';
import { flakinessPage } from './pages/flakiness.js';
import { jobPage } from './pages/job.js';
import { jobsPage } from './pages/jobs.js';
import { journeyPage } from './pages/journey.js';
import { journeysPage } from './pages/journeys.js';
import { runPage } from './pages/run.js';
import { runsPage } from './pages/runs.js';
import { settingsPage } from './pages/settings.js';
import { heading, link, sheet } from './parts/layout.js';
import { empty } from './parts/states.js';

/** @import { Opener } from './types.js' */

/** @type {{ name: string, list: Opener, item?: Opener }[]} */
export const SECTIONS = [
  { name: 'journeys', list: journeysPage, item: journeyPage },
  { name: 'jobs', list: jobsPage, item: jobPage },
  { name: 'runs', list: runsPage, item: runPage },
  { name: 'flakiness', list: flakinessPage },
  { name: 'benchmarks', list: benchmarksPage, item: benchmarkPage },
  { name: 'approvals', list: approvalsPage },
  { name: 'settings', list: settingsPage, item: settingsPage },
];

/** @type {Opener} */
export async function missingPage() {
  const text = 'It may have been removed, or belong to another team.';
  const way = link('Go to the journeys', href(['journeys']), '.button');
  return { title: 'Not found', element: sheet(heading('Not found'), empty('Nothing is at this address', text, way)) };
}

/** @param {string[]} path */
export function routeOf([name = SECTIONS[0].name, id = '', ...more]) {
  const section = SECTIONS.find((each) => each.name === name);
  // In a request's address, a browser would take these for folders.
  const isValid = more.length === 0 && !['.', '..'].includes(id);
  return { name, id, open: (isValid && (id ? section?.item : section?.list)) || missingPage };
}
