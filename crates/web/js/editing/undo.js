// Undo and redo in editable content. A step keeps the nodes themselves, so that their listeners come back with them.
const { slot } = require('../core/idl.js');

/** @typedef {import('./flow.js').Point} Point */
/** @typedef {{ contents: [DomNode, string | DomNode[]][], ends: [...Point, ...Point] }} Snapshot */

/** @type {Slot<{ undo: Snapshot[], redo: Snapshot[], typing: boolean, markup: string, ends: unknown[] }>} */
const history = slot('EditingHistory');
const MAX_UNDO_STEPS = 100;
const TYPING = /^(insert(Text|Paragraph|LineBreak)|delete(Content|Word))/;

/** @returns {Snapshot['ends']} */
function selectionEnds() {
  const { anchorNode, anchorOffset, focusNode, focusOffset } = realm.document.getSelection();
  return [anchorNode, anchorOffset, focusNode, focusOffset];
}

/**
 * @param {DomNode} host
 * @returns {Snapshot}
 */
function capture(host) {
  /** @type {Snapshot['contents']} */
  const contents = [];
  const walker = realm.document.createTreeWalker(host);
  for (let node = host; node; node = walker.nextNode())
    contents.push([node, node.nodeType === 1 ? [...node.childNodes] : node.data]);
  return { contents, ends: selectionEnds() };
}

/** @param {Snapshot} snapshot */
function restore({ contents, ends }) {
  for (const [node, content] of contents) {
    if (typeof content === 'string') {
      if (node.data !== content) node.data = content;
    } else if (node.childNodes.length !== content.length || content.some((child, i) => node.childNodes[i] !== child))
      node.replaceChildren(...content);
  }
  realm.document.getSelection().setBaseAndExtent(...ends);
}

/**
 * The host's steps. They are forgotten once script has changed its content, since they would undo that too.
 * @param {DomNode} host
 */
function historyOf(host) {
  const [known, markup] = [history.peek(host), host.innerHTML];
  if (known && known.markup === markup) return known;
  return history.set(host, { undo: [], redo: [], typing: false, markup, ends: [] });
}

/**
 * Makes an edit that can be undone. Typing is one step for as long as nothing else moves the caret.
 * @template T
 * @param {DomNode} host
 * @param {string} inputType
 * @param {() => T | null} edit Returns null if it changed nothing.
 */
function undoably(host, inputType, edit) {
  const [past, typing] = [historyOf(host), TYPING.test(inputType)];
  const continues = typing && past.typing && selectionEnds().every((part, index) => part === past.ends[index]);
  const before = continues ? null : capture(host);
  const change = edit();
  if (change === null) return null;
  if (before) past.undo = [...past.undo.slice(1 - MAX_UNDO_STEPS), before];
  Object.assign(past, { redo: [], typing, markup: host.innerHTML, ends: selectionEnds() });
  return change;
}

/**
 * Returns whether there was a step to take.
 * @param {DomNode} host
 * @param {boolean} back
 */
function travel(host, back) {
  const past = historyOf(host);
  const step = past[back ? 'undo' : 'redo'].pop();
  if (!step) return false;
  past[back ? 'redo' : 'undo'].push(capture(host));
  restore(step);
  Object.assign(past, { typing: false, markup: host.innerHTML });
  return true;
}

module.exports = { travel, undoably };
