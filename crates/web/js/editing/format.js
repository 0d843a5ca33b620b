// https://w3c.github.io/editing/docs/execCommand/#inline-formatting-commands
const { childAt } = require('./delete.js');
const { Flow } = require('./flow.js');
const { blockOf, isBlock } = require('./host.js');
const { readSelected, selectSpan } = require('./rich-text.js');

/** For each input type, the tags that mean it; the first is the one written. */
const INLINE_TAGS = new Map([
  ['formatBold', ['b', 'strong']],
  ['formatItalic', ['i', 'em']],
  ['formatUnderline', ['u']],
  ['formatStrikeThrough', ['strike', 's', 'del']],
  ['formatSuperscript', ['sup']],
  ['formatSubscript', ['sub']],
]);
const LIST_TAGS = new Map([
  ['insertOrderedList', 'ol'],
  ['insertUnorderedList', 'ul'],
]);

/** @param {string} tag */
const create = (tag) => realm.document.createElement(tag);

/**
 * @param {DomNode} node
 * @param {DomNode} host
 * @param {string[]} tags
 * @returns {DomNode | null}
 */
function enclosing(node, host, tags) {
  for (let at = node; at && at !== host; at = at.parentNode) if (tags.includes(at.localName)) return at;
  return null;
}

/**
 * The text nodes of the range, split so that each is wholly inside it.
 * @param {any} range
 * @returns {DomNode[]}
 */
function isolateText(range) {
  const { endContainer, endOffset } = range;
  if (endContainer.nodeType === 3 && endOffset < endContainer.length) endContainer.splitText(endOffset);
  if (range.startContainer.nodeType === 3 && range.startOffset > 0)
    range.setStart(range.startContainer.splitText(range.startOffset), 0);
  const walker = realm.document.createTreeWalker(range.commonAncestorContainer, 4);
  const nodes = [];
  for (let node = walker.currentNode; node; node = walker.nextNode()) {
    if (node.nodeType === 3 && node.length > 0 && range.intersectsNode(node)) nodes.push(node);
  }
  return nodes;
}

/**
 * Takes the node out of `wrapper`, which stays around what is before and after it.
 * @param {DomNode} node
 * @param {DomNode} wrapper
 */
function lift(node, wrapper) {
  for (const side of ['before', 'after']) {
    const part = realm.document.createRange();
    part.selectNodeContents(wrapper);
    part[side === 'before' ? 'setEndBefore' : 'setStartAfter'](node);
    const copy = wrapper.cloneNode(false);
    copy.append(part.extractContents());
    if (copy.textContent) wrapper[side](copy);
  }
  wrapper.replaceWith(...wrapper.childNodes);
}

/**
 * @param {DomNode} host
 * @param {DomNode[]} nodes
 * @param {string[]} tags
 */
function unwrap(host, nodes, tags) {
  for (const node of nodes) for (let wrapper; (wrapper = enclosing(node, host, tags));) lift(node, wrapper);
}

/**
 * @param {DomNode[]} nodes
 * @param {DomNode} wrapper
 */
function wrap(nodes, wrapper) {
  for (const node of nodes) node.parentNode.insertBefore(wrapper.cloneNode(false), node).append(node);
}

/**
 * The blocks that the range touches. Loose content of the host gets one.
 * @param {DomNode} host
 * @param {any} range
 * @returns {DomNode[]}
 */
function blocksIn(host, range) {
  const { startContainer, startOffset, endContainer } = range;
  const [first, last] = [blockOf(startContainer, host), blockOf(endContainer, host)];
  if (first !== host) {
    const blocks = [first];
    for (
      let next = first.nextElementSibling;
      first !== last && next && range.intersectsNode(next);
      next = next.nextElementSibling
    )
      blocks.push(next);
    return blocks;
  }
  let start = childAt(host, [startContainer, startOffset]) ?? host.lastChild;
  while (start?.previousSibling && !isBlock(start.previousSibling)) start = start.previousSibling;
  const block = host.insertBefore(create('div'), start);
  while (block.nextSibling && !isBlock(block.nextSibling)) block.append(block.nextSibling);
  if (!block.firstChild) block.append(create('br'));
  return [block];
}

/**
 * @param {DomNode} block
 * @param {string} tag
 */
function retag(block, tag) {
  const replacement = create(tag);
  replacement.append(...block.childNodes);
  block.replaceWith(replacement);
  return replacement;
}

/**
 * @param {DomNode} host
 * @param {any} range
 * @param {string} tag
 */
function toggleList(host, range, tag) {
  const list = enclosing(range.startContainer, host, ['ol', 'ul']);
  if (list?.localName === tag) list.replaceWith(...[...list.children].map((item) => retag(item, 'div')));
  else if (list) retag(list, tag);
  else {
    const items = blocksIn(host, range).map((block) => retag(block, 'li'));
    items[0].parentNode.insertBefore(create(tag), items[0]).append(...items);
  }
}

/**
 * @param {DomNode} host
 * @param {any} range
 * @param {string} inputType
 * @param {string | null} value
 */
function formatInline(host, range, inputType, value) {
  const nodes = isolateText(range);
  const tags = INLINE_TAGS.get(inputType);
  if (inputType === 'insertLink') {
    unwrap(host, nodes, ['a']);
    if (value) wrap(nodes, Object.assign(create('a'), { href: value }));
  } else if (tags) {
    const bare = nodes.filter((node) => !enclosing(node, host, tags));
    if (bare.length > 0) wrap(bare, create(tags[0]));
    else unwrap(host, nodes, tags);
  } else unwrap(host, nodes, [...INLINE_TAGS.values(), ['span', 'font']].flat());
}

/**
 * Starts or ends a style at a caret, for what is typed next.
 * @param {DomNode} host
 * @param {any} caret
 * @param {string[]} tags
 */
function toggleAtCaret(host, caret, tags) {
  const holder = realm.document.createTextNode('');
  const wrapper = enclosing(caret.startContainer, host, tags);
  caret.insertNode(holder);
  if (wrapper) lift(holder, wrapper);
  else wrap([holder], create(tags[0]));
  realm.document.getSelection().collapse(holder, 0);
}

/**
 * Applies a formatting input type, keeping the same text selected. Returns whether anything could change.
 * @param {DomNode} host
 * @param {any} range
 * @param {string} inputType
 * @param {string | null} value
 */
function format(host, range, inputType, value) {
  const { offsets } = readSelected(host);
  const [listTag, tags] = [LIST_TAGS.get(inputType), INLINE_TAGS.get(inputType)];
  if (listTag) toggleList(host, range, listTag);
  else if (inputType === 'formatBlock') {
    const tag = /^<?(h[1-6]|p|div|pre|blockquote|address)>?$/i.exec(value ?? '')?.[1];
    if (!tag) return false;
    for (const block of blocksIn(host, range)) retag(block, tag);
  } else if (range.collapsed) {
    if (tags) toggleAtCaret(host, range, tags);
    return tags !== undefined;
  } else formatInline(host, range, inputType, value);
  selectSpan(new Flow(host, []), offsets);
  return true;
}

/**
 * Whether the selection starts in content that has this format.
 * @param {DomNode} host
 * @param {DomNode} node
 * @param {string} inputType
 */
function hasFormat(host, node, inputType) {
  return enclosing(node, host, INLINE_TAGS.get(inputType) ?? [LIST_TAGS.get(inputType) ?? '']) !== null;
}

module.exports = { format, hasFormat };
