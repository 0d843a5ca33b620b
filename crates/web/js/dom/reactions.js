// Runs what a mutation calls for before the mutating call returns: element behaviours, then custom element reactions.
const { behaviorsOf } = require('../core/behavior.js');
const { reportException } = require('../core/loop.js');

/**
 * An effect's name, its element, and details that depend on the name. See src/dom/effects.rs.
 * @typedef {[string, DomNode, ...any[]]} Effect
 */

/** In the order of the bits of `Hooks` in the dom crate. */
const HOOKS = ['created', 'connected', 'disconnected', 'attributeChanged', 'childrenChanged', 'parsed', 'cloned'];

/** The lists of behaviours whose hooks the DOM has been told of. */
const announced = new Set();

/** @type {((effects: Effect[]) => () => void) | null} */
let enqueueReactions = null;

/** @param {Effect[]} effects */
function run(effects) {
  // Queued first, because a behaviour can run page script, and that must not change who is told of this mutation.
  const runReactions = enqueueReactions?.(effects);
  for (let index = 0; index < effects.length; index++) {
    try {
      apply(...effects[index]);
    } catch (error) {
      reportException(error);
    }
  }
  runReactions?.();
}

/**
 * @param {string} kind
 * @param {DomNode} element
 * @param {...any} details
 */
function apply(kind, element, ...details) {
  if (kind === 'recordsQueued') return require('./mutation-delivery.js').recordsQueued(details[0]);
  if (kind === 'slotChanged') return require('./mutation-delivery.js').slotChanged(element);
  if (kind === 'attributeChanged' && details[0].startsWith('on') && details[3] === null) {
    require('../events/handlers.js').attributeChanged(element, details[0], details[2]);
  }
  const behaviors = behaviorsOf(element);
  if (behaviors.length === 0) return;
  if (!announced.has(behaviors)) announce(element, behaviors);
  for (let index = 0; index < behaviors.length; index++) {
    if (kind === 'cloned') behaviors[index].cloned?.(details[0], element);
    else behaviors[index][kind]?.(element, ...details);
  }
}

/**
 * Stops the effects that no behaviour of this tag listens for.
 * @param {DomNode} element
 * @param {object[]} behaviors
 */
function announce(element, behaviors) {
  announced.add(behaviors);
  const isUsed = (/** @type {string} */ hook) => behaviors.some((hooks) => hook in hooks);
  native.narrowHooks(
    element,
    HOOKS.reduce((mask, hook, bit) => (isUsed(hook) ? mask | (1 << bit) : mask), 0),
  );
}

/**
 * Called once the realm has a custom element, so that other realms never load their code.
 * @param {(effects: Effect[]) => () => void} enqueue Returns the function that runs what it queued.
 */
function enableReactions(enqueue) {
  enqueueReactions = enqueue;
}

module.exports = { enableReactions, run };
