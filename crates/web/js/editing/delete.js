// https://w3c.github.io/editing/docs/execCommand/#delete-the-selection
const { blockOf, indexOf, isBlock, keepsSpaces } = require('./host.js');

/** @typedef {import('./flow.js').Point} Point */

const CONTENT_ELEMENTS =
  'br, img, hr, input, select, textarea, video, audio, iframe, canvas, svg, [contenteditable=false]';

/** @param {DomNode} node */
function isEmpty(node) {
  return (
    node.textContent === '' &&
    !(node.nodeType === 1 && (node.matches(CONTENT_ELEMENTS) || node.querySelector(CONTENT_ELEMENTS)))
  );
}

/**
 * Whether nothing more is on the node's line in its block.
 * @param {DomNode} node
 * @param {DomNode} block
 */
function endsBlock(node, block) {
  for (let at = node; at !== block; at = at.parentNode) {
    for (let next = at.nextSibling; next; next = next.nextSibling) if (!isEmpty(next)) return isBlock(next);
  }
  return true;
}

/**
 * Removes the node and its ancestors for as long as they are empty and do not hold `kept`.
 * @param {DomNode} node
 * @param {DomNode} kept
 */
function prune(node, kept) {
  for (let empty = node; empty.parentNode && !empty.contains(kept) && isEmpty(empty);) {
    const parent = empty.parentNode;
    empty.remove();
    empty = parent;
  }
}

/**
 * The child of `block` that holds the node, or that follows the point if it is in the block itself.
 * @param {DomNode} block
 * @param {Point} point
 * @returns {DomNode | null}
 */
function childAt(block, [node, offset]) {
  if (node === block) return block.childNodes[offset] ?? null;
  let child = node;
  while (child.parentNode !== block) child = child.parentNode;
  return child;
}

/**
 * Moves the line that begins at `from` to just after the caret.
 * @param {DomNode} host
 * @param {Point} caret
 * @param {Point} from
 */
function joinLines(host, caret, from) {
  const [first, second] = [blockOf(caret[0], host), blockOf(from[0], host)];
  if (first === second || /^t[dh]$/.test(first.localName) || /^t[dh]$/.test(second.localName)) return;
  const line = [];
  for (let node = childAt(second, from); node && !isBlock(node); node = node.nextSibling) line.push(node);
  const holder = childAt(first, caret);
  const before = caret[0] === first ? holder : holder?.nextSibling;
  for (const node of line) first.insertBefore(node, before ?? null);
  if (line.at(-1)?.localName === 'br' && !line.at(-1).nextSibling) line.at(-1).remove();
  prune(second, first);
}

/**
 * Removes what the range holds and returns the caret. The node at its start stays, so that typing keeps its style.
 * @param {DomNode} host
 * @param {any} range
 * @returns {Point}
 */
function deleteRange(host, range) {
  /** @type {Point} */
  const caret = [range.startContainer, range.startOffset];
  if (range.collapsed) return caret;
  const end = range.cloneRange();
  end.collapse(false);
  range.deleteContents();
  const last = end.endContainer;
  joinLines(host, caret, [last, end.endOffset]);
  prune(last, caret[0]);
  return caret;
}

/**
 * A space that would collapse has to be a no-break space, and need no longer be one when it would not.
 * @param {Point} caret
 * @param {DomNode} block
 */
function rebalanceSpaces([node, offset], block) {
  if (node.nodeType !== 3 || keepsSpaces(node.parentElement)) return;
  /** @type {string} */
  const data = node.data;
  for (const { 0: run, index } of data.matchAll(/[ \u00a0]+/g)) {
    const end = index + run.length;
    if (end < offset - 1 || index > offset) continue;
    const atStart = index === 0 && block.textContent.startsWith(data);
    const spaces = Array.from(run, (_, i) => ((run.length - i) % 2 === 1 ? ' ' : '\u00a0'));
    if (atStart) spaces[0] = '\u00a0';
    if (end === data.length) spaces[run.length - 1] = '\u00a0';
    if (spaces.join('') !== run) node.replaceData(index, run.length, spaces.join(''));
  }
}

/**
 * Clears away what an edit left empty around the caret, keeps its line open, and returns where the caret is then.
 * @param {DomNode} host
 * @param {Point} caret
 * @returns {Point}
 */
function tidy(host, caret) {
  let [node, offset] = caret;
  const block = blockOf(node, host);
  while (node !== block && isEmpty(node)) {
    const empty = node;
    [node, offset] = [empty.parentNode, indexOf(empty)];
    empty.remove();
  }
  if (isEmpty(block)) block.append(realm.document.createElement('br'));
  const previous = node.childNodes[offset - 1];
  if (previous?.nodeType === 3) [node, offset] = [previous, previous.length];
  const isText = node.nodeType === 3;
  const followsBreak = isText
    ? offset === node.length && node.data.endsWith('\n') && keepsSpaces(node.parentElement)
    : previous?.localName === 'br';
  const last = isText ? node : previous;
  if (followsBreak && endsBlock(last, block)) last.after(realm.document.createElement('br'));
  rebalanceSpaces([node, offset], block);
  return [node, offset];
}

module.exports = { childAt, deleteRange, endsBlock, isEmpty, tidy };
