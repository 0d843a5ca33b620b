// Requests that wait for a person.
import { href } from '../address.js';
import { call, getAll } from '../api.js';
import { facts, fill, h } from '../report/web/dom.js';
import { action, complaint } from './form.js';
import { span } from './format.js';
import { link } from './layout.js';
import { notify } from './states.js';

/** @import { Approval, Visit } from '../types.js' */

export const APPROVALS_MS = 2000;
const REPLIES = { yes: 'Approved', always: 'Always allowed', no: 'Denied' };

/** @type {(approval: Approval, visit: Visit, answered: () => void) => HTMLElement} */
function approvalCard({ id, run, title, topic, rule, what, params, digest }, visit, answered) {
  const told = complaint();
  /** @type {(label: string, reply: keyof typeof REPLIES, classes?: string) => HTMLElement} */
  const answer = (label, reply, classes = '') => {
    // The digest ties the answer to what is on show.
    const send = async () => {
      await call('POST', ['approvals', id, 'answer'], { body: { reply, digest } });
      notify(`${REPLIES[reply]}: ${what}`);
      answered();
    };
    return action(label, told, send, { class: classes });
  };
  const answers = [
    answer('Deny', 'no'),
    topic === 'site' && answer('Always allow', 'always'),
    answer('Approve', 'yes', 'primary'),
  ];
  const wish = topic === 'site' ? ' wants to reach a site that is not listed' : ' wants to send a request';
  return h(
    'section.approval.card',
    { 'aria-label': what, 'data-tone': 'inconclusive' },
    h('h2', {}, link(title, href(['runs', run])), wish),
    h('pre', {}, what),
    params.length > 0 && facts(params.map(([name, value]) => [name, h('code', {}, value)])),
    told,
    h(
      'div.actions',
      {},
      h('span.muted.why-held', {}, `Rule ${rule} · `, h('span.lapse')),
      visit.may('approver') ? h('div.actions', {}, answers) : h('span.muted', {}, 'Answering needs an approver’s key.'),
    ),
  );
}

/**
 * New cards go last, so that one never appears under a pointer that is about to approve another.
 * @param {Visit} visit
 * @param {(approval: Approval) => boolean} concerns
 * @param {(count: number) => void} [changed]
 */
export function waitingApprovals(visit, concerns, changed) {
  const element = h('div.approvals', { 'aria-live': 'polite' });
  /** @type {Map<string, HTMLElement>} */
  const cards = new Map();
  let loads = 0;
  // The second half of a double click would answer the card that has moved up.
  element.addEventListener('click', (event) => event.detail > 1 && event.stopPropagation(), { capture: true });

  async function refresh() {
    const number = ++loads;
    /** @type {Approval[]} */
    const all = await getAll(['approvals'], visit.signal, { state: 'pending' });
    if (number !== loads) return;
    const waiting = all.filter((approval) => approval.state === 'pending' && concerns(approval)).reverse();
    const before = [...cards.keys()].join();
    for (const [id, card] of cards) {
      if (waiting.some((approval) => approval.id === id)) continue;
      if (card.contains(document.activeElement)) document.querySelector('h1')?.focus();
      card.remove();
      cards.delete(id);
    }
    for (const approval of waiting) {
      const card = cards.get(approval.id) ?? approvalCard(approval, visit, () => refresh().catch(() => {}));
      const lapse = /** @type {HTMLElement} */ (card.querySelector('.lapse'));
      fill(lapse, `denied in ${span(Date.parse(approval.expires) - Date.now())} without an answer`).setAttribute(
        'aria-live',
        'off',
      );
      if (!cards.has(approval.id)) element.append(card);
      cards.set(approval.id, card);
    }
    if (before === [...cards.keys()].join()) return;
    dispatchEvent(new Event('approvals'));
    changed?.(cards.size);
  }
  return { element, refresh };
}
