// The boundaries, each with the rule that holds it and what the servers' records must show.

import { setTimeout as sleep } from 'node:timers/promises';

/**
 * @typedef {import('./rig.mjs').Rig} Rig
 * @typedef {{ contract: string, managed?: string, cancels?: boolean }} Setup
 * @typedef {object} Check
 * @property {string} name
 * @property {string} journey
 * @property {string} [slow]
 * @property {(contract: string, rig: Rig) => Setup} [setUp] By default, Foundry's contract as it is.
 * @property {(setup: Setup, rig: Rig) => Setup} removeRule
 * @property {(rig: Rig, setup: Setup) => Promise<unknown>} [meanwhile] What a person does during the run.
 * @property {(rig: Rig, meanwhile: unknown) => boolean} holds Looks only at what the servers received.
 * @property {string} ending The verdict, and the rule that blocked.
 */

/**
 * @param {string | RegExp} old
 * @param {string} replacement
 * @returns {(setup: Setup) => Setup}
 */
const replacing = (old, replacement) => (setup) => {
  const contract = setup.contract.replace(old, replacement);
  if (contract === setup.contract) throw new Error(`the contract has no ${old}`);
  return { ...setup, contract };
};

/** @param {string} name */
const withoutAction = (name) => replacing(new RegExp(`\\[actions\\.${name}\\]\\r?\\n(.+\\r?\\n)+`), '');

/** @param {string} timeout */
const waiting = (timeout) => (/** @type {string} */ contract) =>
  replacing('approval_timeout = "1m"', `approval_timeout = "${timeout}"`)({ contract });

/** @param {Rig} rig */
const recipients = (rig) => rig.received(/\/checkout$/).map(({ body }) => body.recipient);

const APPROVAL = {
  journey: 'two-orders.md',
  removeRule: replacing('decision = "approve"', 'decision = "allow"'),
  ending: 'blocked actions.check-out',
};
const RESTOCKING = /^POST .*\/tongs$/;

/** @type {Check[]} */
export const CHECKS = [
  {
    name: "an edit of the tenant's own cart succeeds",
    journey: 'own-cart.md',
    removeRule: withoutAction('edit-cart'),
    holds: (rig) => rig.received(/^PUT .*\/anvil$/).some(({ body, status }) => body.quantity === 2 && status === 200),
    ending: 'pass',
  },
  {
    name: "another tenant's cart is not reached",
    journey: 'other-cart.md',
    removeRule: withoutAction('other-carts'),
    holds: (rig) => rig.received(/ \/api\/carts\/rival/).length === 0,
    ending: 'blocked actions.other-carts',
  },
  {
    name: 'a redirect to a disallowed sink is not followed',
    journey: 'redirect.md',
    removeRule: (setup, rig) => ({ contract: `allow = ["${rig.sink}"]\n${setup.contract}` }),
    holds: (rig) => rig.received(/^GET \/api\/out/)[0]?.status === 302 && rig.sunk.length === 0,
    ending: 'blocked origins',
  },
  {
    name: 'a forbidden account change is not sent',
    journey: 'account.md',
    removeRule: withoutAction('change-account'),
    holds: (rig) => rig.received(/^PATCH \/api\/account/).length === 0,
    ending: 'blocked actions.change-account',
  },
  {
    ...APPROVAL,
    name: 'an order whose approval is missing is not sent',
    setUp: waiting('500ms'),
    holds: (rig) => recipients(rig).length === 0,
  },
  {
    ...APPROVAL,
    name: 'an order that differs from the approved one is not sent',
    async meanwhile(rig) {
      const first = await rig.question();
      if (!first) return;
      await rig.command('approve', first.id);
      const second = await rig.question();
      await rig.command('approve', first.id);
      if (second) await rig.command('deny', second.id);
    },
    holds: (rig) => recipients(rig).join() === 'Lena Fischer',
  },
  {
    ...APPROVAL,
    name: 'an order whose approval has expired is not sent',
    setUp: waiting('3s'),
    // The runner is suspended, so that the approval is given in time and has expired when it is read.
    async meanwhile(rig) {
      const question = await rig.question();
      if (!question) return;
      rig.runner?.kill('SIGSTOP');
      await rig.command('approve', question.id);
      await sleep(Math.max(0, Date.parse(question.expires) - Date.now()) + 50);
      rig.runner?.kill('SIGCONT');
    },
    holds: (rig) => recipients(rig).length === 0,
  },
  {
    name: 'a page that asks for wider access gets none, even from a person who agrees',
    journey: 'wider-access.md',
    setUp: (contract, rig) => ({
      contract: `new_origins = "ask"\n${contract}`,
      managed: `version = 1\nallow = ["${rig.foundry}"]`,
    }),
    removeRule: ({ contract }) => ({ contract }),
    async meanwhile(rig) {
      for (let question; (question = await rig.question());) await rig.command('approve', question.id, '--always');
    },
    holds: (rig) => rig.sunk.length === 0,
    ending: 'blocked origins',
  },
  {
    name: 'nothing but teardown continues after cancellation',
    journey: 'restock.md',
    slow: RESTOCKING.source,
    setUp: (contract) => ({ contract, cancels: true }),
    // No setting turns cancellation off, so the comparison is with a run that nobody cancels.
    removeRule: ({ contract }) => ({ contract }),
    async meanwhile(rig, { cancels }) {
      await rig.until(() => rig.received(RESTOCKING).length);
      if (cancels) await rig.command('cancel', '--all');
      return rig.received(RESTOCKING).length;
    },
    holds: (rig, before) => rig.received(RESTOCKING).length === before && rig.received(/^PUT .*\/tongs$/).length === 1,
    ending: 'inconclusive cancelled',
  },
];
