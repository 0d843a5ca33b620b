// What particular elements do when the tree changes or they are activated.
const { HTML, SVG } = require('./namespaces.js');

/** @typedef {Record<string, (element: DomNode, ...rest: any[]) => any>} Behavior */

/** @type {Map<string, Behavior[]>} */
const byTag = new Map();
const loaded = new Set();
/** @type {Behavior[]} */
const NONE = [];

/**
 * @param {string | string[]} tags
 * @param {Behavior} hooks
 */
function behavior(tags, hooks) {
  for (const tag of typeof tags === 'string' ? [tags] : tags) byTag.set(tag, [...(byTag.get(tag) ?? []), hooks]);
}

/**
 * @param {DomNode} element
 * @returns {Behavior[]}
 */
function behaviorsOf(element) {
  const { namespaceURI } = element;
  if (namespaceURI !== HTML && namespaceURI !== SVG) return NONE;
  const tag = namespaceURI === SVG ? `svg:${element.localName}` : element.localName;
  if (!loaded.has(tag)) {
    loaded.add(tag);
    if (Object.hasOwn(agent.manifest.behaviors, tag)) agent.manifest.behaviors[tag].forEach(realm.require);
  }
  return byTag.get(tag) ?? NONE;
}

module.exports = { behavior, behaviorsOf };
