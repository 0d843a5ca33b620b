// The microtask that delivers mutation records and `slotchange`: https://dom.spec.whatwg.org/#notify-mutation-observers
const { microtask } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');

const { observerNumbered, pending } = agent.realm.require('dom/shared.js');

function schedule() {
  if (pending.queued) return;
  pending.queued = true;
  microtask(notify);
}

function notify() {
  const observers = [...pending.observers].sort((a, b) => a - b).map(observerNumbered);
  const slots = [...pending.slots];
  pending.queued = false;
  pending.observers.clear();
  pending.slots.clear();
  for (const observer of observers) if (observer) require('./mutation-observer.js').deliver(observer);
  for (const slot of slots) fire(slot, 'slotchange', { bubbles: true });
}

/** @param {number} id */
function recordsQueued(id) {
  pending.observers.add(id);
  schedule();
}

/** @param {DomNode} slot */
function slotChanged(slot) {
  pending.slots.add(slot);
  schedule();
}

module.exports = { recordsQueued, slotChanged };
