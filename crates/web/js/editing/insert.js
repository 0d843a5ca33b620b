// Insertions at a caret in editable content. Each returns the caret after it.
// https://w3c.github.io/editing/docs/execCommand/#the-inserttext-command
const { endsBlock, isEmpty, tidy } = require('./delete.js');
const { blockOf, indexOf, isBlock, keepsSpaces } = require('./host.js');

/** @typedef {import('./flow.js').Point} Point */

/** The tag of a new paragraph, which `execCommand('defaultParagraphSeparator')` sets. */
const settings = { paragraphTag: 'div' };

/** @param {string} tag */
const create = (tag) => realm.document.createElement(tag);

/** @param {Point} point */
function rangeAt(point) {
  const range = realm.document.createRange();
  range.setStart(...point);
  range.collapse(true);
  return range;
}

/**
 * Inserts a node without leaving empty text beside it.
 * @param {Point} caret
 * @param {DomNode} inserted
 */
function insertNode([node, offset], inserted) {
  if (node.nodeType !== 3) node.insertBefore(inserted, node.childNodes[offset] ?? null);
  else if (offset === node.length) node.after(inserted);
  else (offset === 0 ? node : node.splitText(offset)).before(inserted);
}

/**
 * Removes the break after new content, if it only held an empty line open.
 * @param {DomNode} host
 * @param {DomNode} inserted
 */
function dropPlaceholder(host, inserted) {
  const block = blockOf(inserted.parentNode, host);
  let outer = inserted;
  while (!outer.nextSibling && outer.parentNode !== block) outer = outer.parentNode;
  const next = outer.nextSibling;
  const isBreak = next?.localName === 'br' || (next?.data === '\n' && keepsSpaces(next.parentElement));
  if (isBreak && endsBlock(next, block)) next.remove();
}

/**
 * @param {DomNode} host
 * @param {Point} caret
 * @param {string} text
 * @returns {Point}
 */
function insertText(host, [node, offset], text) {
  if (node.nodeType === 3) {
    const lineWasEmpty = offset === node.length && (offset === 0 || node.data.endsWith('\n'));
    node.insertData(offset, text);
    if (lineWasEmpty) dropPlaceholder(host, node);
    return [node, offset + text.length];
  }
  const inserted = realm.document.createTextNode(text);
  insertNode([node, offset], inserted);
  dropPlaceholder(host, inserted);
  return [inserted, text.length];
}

/**
 * @param {DomNode} host
 * @param {Point} caret
 * @returns {Point}
 */
function insertLineBreak(host, caret) {
  const block = blockOf(caret[0], host);
  const asText = keepsSpaces(block) && (block.localName !== 'pre' || host.contentEditable === 'plaintext-only');
  const lineBreak = asText ? realm.document.createTextNode('\n') : create('br');
  insertNode(caret, lineBreak);
  if (endsBlock(lineBreak, block)) lineBreak.after(lineBreak.cloneNode());
  return [lineBreak.parentNode, indexOf(lineBreak) + 1];
}

/**
 * Enter in an empty list item leaves the list.
 * @param {DomNode} item
 * @returns {Point}
 */
function leaveList(item) {
  const [list, paragraph] = [item.parentNode, create(settings.paragraphTag)];
  const rest = list.cloneNode(false);
  while (item.nextSibling) rest.append(item.nextSibling);
  paragraph.append(create('br'));
  list.after(paragraph, ...(rest.firstElementChild ? [rest] : []));
  item.remove();
  if (!list.firstElementChild) list.remove();
  return [paragraph, 0];
}

/**
 * https://w3c.github.io/editing/docs/execCommand/#the-insertparagraph-command
 * @param {DomNode} host
 * @param {Point} caret
 * @returns {Point}
 */
function insertParagraph(host, caret) {
  const block = blockOf(caret[0], host);
  if (/^(pre|td|th)$/.test(block.localName) || !isBlock(block)) return insertLineBreak(host, caret);
  if (block.localName === 'li' && block !== host && block.textContent === '') return leaveList(block);
  const rest = rangeAt(caret);
  const nextBlock = [...block.children].find((child) => isBlock(child) && rest.comparePoint(child, 0) > 0);
  rest.setEnd(block, nextBlock ? indexOf(nextBlock) : block.childNodes.length);
  const tail = rest.extractContents();
  const endsHeading = /^h[1-6]$/.test(block.localName) && tail.textContent === '';
  const next = block === host || endsHeading ? create(settings.paragraphTag) : block.cloneNode(false);
  next.removeAttribute('id');
  next.append(tail);
  if (block === host) {
    if (isEmpty(host)) host.appendChild(create(settings.paragraphTag)).append(create('br'));
    host.insertBefore(next, nextBlock ?? null);
  } else block.after(next);
  if (host.contains(caret[0])) tidy(host, caret);
  let first = next;
  while (first.firstChild && first.firstChild.localName !== 'br' && first.firstChild.localName !== 'img')
    first = first.firstChild;
  // An empty paragraph keeps the style that was being typed in.
  const style = first.nodeType === 1 ? first : first.parentNode;
  if (!isEmpty(next) || style.closest('a')) return tidy(host, [first, 0]);
  style.replaceChildren(create('br'));
  return [style, 0];
}

/**
 * @param {DomNode} host
 * @param {Point} caret
 * @param {string} html
 * @returns {Point}
 */
function insertFragment(host, caret, html) {
  const template = create('template');
  template.innerHTML = html;
  for (const inert of template.content.querySelectorAll('script, meta')) inert.remove();
  const nodes = [...template.content.childNodes];
  if (nodes.length === 1 || !nodes.some(isPlainParagraph)) return insertNodes(host, caret, nodes);
  // The first paragraph joins the text before the caret, and the last the text after it.
  let at = caret;
  nodes.forEach((node, index) => {
    if (index > 0 && (isPlainParagraph(node) || isPlainParagraph(nodes[index - 1]))) at = insertParagraph(host, at);
    at = insertNodes(host, at, isPlainParagraph(node) ? [...node.childNodes] : [node]);
  });
  return at;
}

/** @param {DomNode} node */
const isPlainParagraph = (node) => /^(p|div)$/.test(node.localName) && !node.hasAttributes();

/**
 * @param {DomNode} host
 * @param {Point} caret
 * @param {DomNode[]} nodes
 * @returns {Point}
 */
function insertNodes(host, caret, nodes) {
  const last = nodes.at(-1);
  if (!last) return caret;
  const fragment = realm.document.createDocumentFragment();
  fragment.append(...nodes);
  insertNode(caret, fragment);
  dropPlaceholder(host, last);
  return [last.parentNode, indexOf(last) + 1];
}

module.exports = { insertFragment, insertLineBreak, insertParagraph, insertText, settings };
