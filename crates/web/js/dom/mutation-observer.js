// https://dom.spec.whatwg.org/#interface-mutationobserver
// Registrations and record queues are native.
const { expose, illegal, slot } = require('../core/idl.js');
const { invoke } = require('../core/loop.js');
const { toNode } = require('./tree.js');

const { numberObserver } = agent.realm.require('dom/shared.js');

/** @type {Slot<Set<MutationObserver>>} By node. It keeps them alive. */
const observersOf = slot('mutationObservers');
/** @type {Slot<{ id: number, callback: Function, targets: WeakRef<DomNode>[] }>} */
const state = slot('MutationObserver');
/** @type {Slot<any[]>} */
const fieldsOf = slot('MutationRecord');

/** The order of the fields in a native record. */
const FIELDS = [
  'type',
  'target',
  'oldValue',
  'attributeName',
  'attributeNamespace',
  'addedNodes',
  'removedNodes',
  'previousSibling',
  'nextSibling',
];

class MutationObserver {
  /** @param {Function} callback */
  constructor(callback) {
    if (typeof callback !== 'function') throw new TypeError("parameter 1 is not of type 'MutationCallback'.");
    state.set(this, { id: numberObserver(this), callback, targets: [] });
  }

  /**
   * @param {DomNode} target
   * @param {Record<string, any>} [options]
   */
  observe(target, options = undefined) {
    const { id, targets } = state(this);
    native.observeMutations(id, toNode(target), normalize(options ?? {}));
    const observers = observersOf.peek(target) ?? observersOf.set(target, new Set());
    if (!observers.has(this)) targets.push(new WeakRef(target));
    observers.add(this);
  }

  disconnect() {
    const { id, targets } = state(this);
    native.disconnectObserver(id);
    for (const target of targets.splice(0)) observersOf.peek(target.deref())?.delete(this);
  }

  takeRecords() {
    return native.takeMutations(state(this).id, false).map(createRecord);
  }
}

/** @param {MutationObserver} observer */
function deliver(observer) {
  const { id, callback } = state(observer);
  const records = native.takeMutations(id, true).map(createRecord);
  if (records.length > 0) invoke(callback, observer, records, observer);
}

/** @param {Record<string, any>} options */
function normalize({ attributeFilter, attributeOldValue, characterDataOldValue, childList, subtree, ...rest }) {
  const {
    attributes = attributeOldValue !== undefined || attributeFilter !== undefined,
    characterData = characterDataOldValue !== undefined,
  } = rest;
  if (!childList && !attributes && !characterData) {
    throw new TypeError(
      "The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.",
    );
  }
  if ((!attributes && (attributeOldValue || attributeFilter)) || (!characterData && characterDataOldValue)) {
    throw new TypeError('The options object asks for details of a kind of mutation that it turns off.');
  }
  return {
    childList: Boolean(childList),
    subtree: Boolean(subtree),
    attributes: Boolean(attributes),
    attributeOldValue: Boolean(attributeOldValue),
    attributeFilter: attributeFilter ? Array.from(attributeFilter, String) : null,
    characterData: Boolean(characterData),
    characterDataOldValue: Boolean(characterDataOldValue),
  };
}

class MutationRecord {
  constructor() {
    illegal();
  }
}

FIELDS.forEach((name, index) => {
  const isList = name.endsWith('Nodes');
  const get = /** @this {object} */ function () {
    const fields = fieldsOf(this);
    const value = fields[index];
    if (!isList || (value && !Array.isArray(value))) return value ?? null;
    return (fields[index] = require('./collections.js').staticNodeList(value ?? []));
  };
  Object.defineProperty(MutationRecord.prototype, name, { get, configurable: true });
});

/** @param {any[]} fields */
function createRecord(fields) {
  const record = Object.create(MutationRecord.prototype);
  fieldsOf.set(record, fields);
  return record;
}

expose({ MutationObserver, MutationRecord, WebKitMutationObserver: MutationObserver });
module.exports = { deliver };
