// Input follows the flat tree, and crosses frames into whichever realm owns the node.

/**
 * The element and those around it in its document, innermost first.
 * @param {DomNode | null} element
 */
function lineage(element) {
  const elements = [];
  for (let node = element; node?.nodeType === 1; node = native.flatParent(node)) elements.push(node);
  return elements;
}

/**
 * @param {DomNode} a
 * @param {DomNode} b
 */
function commonAncestor(a, b) {
  const around = new Set(lineage(a));
  return lineage(b).find((element) => around.has(element)) ?? null;
}

/**
 * A module as instantiated in the node's own realm, so that what it makes has that frame's prototypes.
 * @param {DomNode} node
 * @param {string} path
 * @returns {any}
 */
function moduleFor(node, path) {
  return agent.realmOf(node).require(path);
}

/**
 * Fires a trusted event that by default bubbles, is composed and can be cancelled. Returns false if it was.
 * @param {DomNode} target
 * @param {string} type
 * @param {string} interfaceName
 * @param {object} [init]
 * @returns {boolean}
 */
function send(target, type, interfaceName, init) {
  const owner = agent.realmOf(target);
  const defaults = { bubbles: true, cancelable: true, composed: true, view: owner.global };
  return owner.require('events/event-target.js').fire(target, type, { ...defaults, ...init }, interfaceName);
}

/**
 * Where keys go: the focused element of the innermost focused frame, or that frame's body.
 * @param {DomNode} document
 * @returns {DomNode | null}
 */
function keyTarget(document) {
  const focused = native.focused(document);
  const inner = focused && native.contentDocument(focused);
  return inner ? keyTarget(inner) : (focused ?? document.body ?? document.documentElement);
}

module.exports = { commonAncestor, keyTarget, lineage, moduleFor, send };
