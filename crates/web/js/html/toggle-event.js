// https://html.spec.whatwg.org/multipage/interaction.html#toggle-task-tracker
const { slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');

/** @type {Slot<{ pending: { oldState: string } | null }>} */
const tracker = slot('ToggleTask');

/** @param {boolean} open */
const statesFor = (open) =>
  open ? { oldState: 'closed', newState: 'open' } : { oldState: 'open', newState: 'closed' };

/**
 * Only opening can be cancelled. Returns false if it was.
 * @param {DomNode} element
 * @param {boolean} open
 * @param {DomNode | null} source
 */
function fireBeforeToggle(element, open, source = null) {
  return fire(element, 'beforetoggle', { ...statesFor(open), source, cancelable: open }, 'ToggleEvent');
}

/**
 * Changes within one task make one event.
 * @param {DomNode} element
 * @param {boolean} open
 * @param {DomNode | null} source
 */
function queueToggle(element, open, source = null) {
  const task = tracker.peek(element) ?? tracker.set(element, { pending: null });
  const init = { ...statesFor(open), source };
  if (task.pending) init.oldState = task.pending.oldState;
  task.pending = init;
  queueTask(() => {
    if (task.pending !== init) return;
    task.pending = null;
    fire(element, 'toggle', init, 'ToggleEvent');
  });
}

module.exports = { fireBeforeToggle, queueToggle };
