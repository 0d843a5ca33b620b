// Runs what a mutation calls for before the mutating call returns: element behaviours, then custom element reactions.
const { behaviorsOf } = require('../core/behavior.js');
const { reportException } = require('../core/loop.js');

/**
 * An effect's name, its element, and details that depend on the name. See src/dom/effects.rs.
 * @typedef {[string, DomNode, ...any[]]} Effect
 */

/** @typedef {import('../core/behavior.js').Behavior} Behavior */

/** @type {Behavior[]} */
const NONE = [];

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
  let element = null;
  let behaviors = NONE;
  for (let index = 0; index < effects.length; index++) {
    const effect = effects[index];
    try {
      if (effect[1] !== element) behaviors = effect[1] ? announcedBehaviors(effect[1]) : NONE;
      element = effect[1];
      apply(effect, behaviors);
    } catch (error) {
      reportException(error);
    }
  }
  runReactions?.();
}

/**
 * @param {Effect} effect
 * @param {Behavior[]} behaviors
 */
function apply({ 0: kind, 1: element, 2: detail, 3: old, 4: value, 5: namespace }, behaviors) {
  if (kind === 'recordsQueued') return require('./mutation-delivery.js').recordsQueued(detail);
  if (kind === 'slotChanged') return require('./mutation-delivery.js').slotChanged(element);
  if (kind === 'attributeChanged' && namespace === null && detail.startsWith('on')) {
    require('../events/handlers.js').attributeChanged(element, detail, value);
  }
  for (let index = 0; index < behaviors.length; index++) {
    if (kind === 'cloned') behaviors[index].cloned?.(detail, element);
    else if (kind === 'moved') move(element, behaviors[index]);
    else behaviors[index][kind]?.(element, detail, old, value);
  }
}

/**
 * A behaviour with no state to keep sees a move as a removal and an insertion.
 * @param {DomNode} element
 * @param {Behavior} hooks
 */
function move(element, hooks) {
  for (const hook of hooks.moved ? ['moved'] : ['disconnected', 'connected']) hooks[hook]?.(element);
}

/**
 * The behaviours of an element. The first time for a tag, it also stops the effects that none of them listens for.
 * @param {DomNode} element
 */
function announcedBehaviors(element) {
  const behaviors = behaviorsOf(element);
  if (behaviors.length > 0 && !announced.has(behaviors)) {
    announced.add(behaviors);
    const bitIfUsed = (/** @type {string} */ hook, /** @type {number} */ bit) =>
      Number(behaviors.some((hooks) => hook in hooks)) << bit;
    native.narrowHooks(
      element,
      HOOKS.map(bitIfUsed).reduce((mask, bit) => mask | bit),
    );
  }
  return behaviors;
}

/**
 * Called once the realm has a custom element, so that other realms never load their code.
 * @param {(effects: Effect[]) => () => void} enqueue Returns the function that runs what it queued.
 */
function enableReactions(enqueue) {
  enqueueReactions = enqueue;
}

module.exports = { enableReactions, run };
