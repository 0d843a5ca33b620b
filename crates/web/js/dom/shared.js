// State that crosses realms. Load it only as `agent.realm.require('dom/shared.js')`: made in a page's realm, these
// objects would keep that page alive for ever.
const cursorOwners = new FinalizationRegistry(native.removeCursor);

/** @type {Map<number, WeakRef<object>>} The nodes that an observer watches are what keep it alive. */
const observers = new Map();
const deadObservers = new FinalizationRegistry((/** @type {number} */ id) => {
  observers.delete(id);
  native.disconnectObserver(id);
});
let lastObserverId = 0;

/** What the next mutation observer microtask has to deliver. */
const pending = { queued: false, observers: new Set(), slots: new Set() };

/**
 * A position that the DOM keeps up to date as the tree changes, for as long as its owner lives.
 * @param {object} owner
 * @param {DomNode} node
 */
function createCursor(owner, node) {
  const id = native.addCursor(node);
  cursorOwners.register(owner, id);
  return id;
}

/**
 * Gives an observer its number, which is also its turn at delivery.
 * @param {object} observer
 */
function numberObserver(observer) {
  observers.set(++lastObserverId, new WeakRef(observer));
  deadObservers.register(observer, lastObserverId);
  return lastObserverId;
}

/** @param {number} id */
const observerNumbered = (id) => observers.get(id)?.deref();

module.exports = { createCursor, numberObserver, observerNumbered, pending };
