// https://webidl.spec.whatwg.org/#SameObject
const { slot } = require('../core/idl.js');

/** @type {Slot<Record<string, any>>} */
const kept = slot('SameObject');

/**
 * Makes an attribute's object once for each owner.
 * @param {object} owner
 * @param {string} name
 * @param {() => any} make
 */
const sameObject = (owner, name, make) => ((kept.peek(owner) ?? kept.set(owner, {}))[name] ??= make());

/**
 * @param {DomNode} owner
 * @param {string} name
 * @param {() => DomNode[]} members
 */
function sameCollection(owner, name, members) {
  return sameObject(owner, name, () => require('../dom/collections.js').htmlCollection(members));
}

module.exports = { sameCollection, sameObject };
