// The requests that wait for an answer, and those that have had one.
import { href } from '../address.js';
import { poll } from '../api.js';
import { APPROVALS_MS, waitingApprovals } from '../parts/approval.js';
import { card, heading, link, sheet } from '../parts/layout.js';
import { empty } from '../parts/states.js';
import { pagedTable } from '../parts/table.js';
import { h } from '../report/web/dom.js';

/** @import { Column } from '../parts/table.js' */
/** @import { Approval, Opener } from '../types.js' */

/** @type {Column<Approval>[]} */
const COLUMNS = [
  ['Request', ({ what }) => h('code.clipped', { title: what }, what), 'wide'],
  ['Run', ({ title, run }) => link(title, href(['runs', run])), 'minor'],
  [
    'Answer',
    ({ state }) =>
      h('span.badge', { 'data-tone': state === 'approved' ? 'pass' : state === 'denied' ? 'fail' : null }, state),
  ],
  ['By', ({ by }) => by, 'minor'],
];

/** @type {Opener} */
export async function approvalsPage(visit) {
  const answered = await pagedTable({
    label: 'Answered',
    columns: COLUMNS,
    path: ['approvals'],
    query: () => ({ state: 'closed' }),
    signal: visit.signal,
    whenEmpty: () => empty('No answers yet', 'Each answer is listed here, and in the audit log.'),
  });
  const none = h(
    'div.card',
    {},
    empty(
      'Nothing is waiting',
      'When a policy holds a request for approval, it appears here and its run stands still.',
    ),
  );
  const waiting = waitingApprovals(
    visit,
    () => true,
    (count) => {
      none.hidden = count > 0;
      answered.restart();
    },
  );
  await waiting.refresh();
  poll(APPROVALS_MS, visit.signal, waiting.refresh);
  return {
    title: 'Approvals',
    element: sheet(heading('Approvals'), none, waiting.element, card('Answered', answered.element)),
  };
}
