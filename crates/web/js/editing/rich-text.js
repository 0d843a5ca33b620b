// Editing in `contenteditable` content: from the selection to the range that an edit replaces.
// https://w3c.github.io/editing/docs/execCommand/
const { builtin } = require('../core/idl.js');
const { affectedSpan, moved } = require('./boundaries.js');
const { Flow } = require('./flow.js');
const { editingHost } = require('./host.js');

/** @typedef {import('./flow.js').Point} Point */

const selection = () => realm.document.getSelection();

/**
 * The host's content, with the offsets of the selection's anchor and focus: zero if they are elsewhere.
 * @param {DomNode} host
 */
function readSelected(host) {
  const { anchorNode, anchorOffset, focusNode, focusOffset } = selection();
  return new Flow(host, [
    [anchorNode, anchorOffset],
    [focusNode, focusOffset],
  ]);
}

/**
 * @param {InstanceType<typeof Flow>} flow
 * @param {number[]} ends The offsets of the anchor and the focus.
 */
function selectSpan(flow, [anchor, focus]) {
  selection().setBaseAndExtent(...flow.pointAt(anchor, anchor < focus), ...flow.pointAt(focus, focus < anchor));
}

/**
 * The range that an edit would replace, with its ends as deep in the tree as they go.
 * @param {DomNode} host
 * @param {string} inputType
 */
function targetRange(host, inputType) {
  const range = realm.document.createRange();
  const { anchorNode, anchorOffset, isCollapsed } = selection();
  if (isCollapsed && anchorNode?.nodeType === 3 && host.contains(anchorNode) && !inputType.startsWith('delete')) {
    range.setStart(anchorNode, anchorOffset);
    range.collapse(true);
    return range;
  }
  const flow = readSelected(host);
  const [start, end] = affectedSpan(flow.text, Math.min(...flow.offsets), Math.max(...flow.offsets), inputType);
  range.setStart(...flow.pointAt(start, start < end));
  range.setEnd(...flow.pointAt(end));
  return range;
}

/**
 * @param {DomNode} host
 * @param {string} inputType
 * @param {string | null} data
 * @param {string} [html]
 */
function apply(host, inputType, data, html) {
  const range = targetRange(host, inputType);
  if (/^format|List$|Link$/.test(inputType))
    return require('./format.js').format(host, range, inputType, data) ? { data: null } : null;
  if (inputType.startsWith('delete') && range.collapsed) return null;
  const { insertFragment, insertLineBreak, insertParagraph, insertText } = require('./insert.js');
  const { deleteRange, tidy } = require('./delete.js');
  const plain = host.contentEditable === 'plaintext-only';
  const newLine = plain || inputType === 'insertLineBreak' ? insertLineBreak : insertParagraph;
  let caret = deleteRange(host, range);
  if (html !== undefined && !plain) caret = insertFragment(host, caret, html);
  else if (inputType === 'insertLineBreak' || inputType === 'insertParagraph') caret = newLine(host, caret);
  else {
    (data ?? '').split(/\r\n?|\n/).forEach((line, index) => {
      if (index > 0) caret = newLine(host, caret);
      if (line) caret = insertText(host, caret, line);
    });
  }
  selection().collapse(...tidy(host, caret));
  return { data: inputType === 'insertText' ? data : null };
}

/** The selection, as clipboard entries. */
function copySelection() {
  if (selection().isCollapsed) return [];
  const holder = realm.document.createElement('div');
  holder.append(selection().getRangeAt(0).cloneContents());
  return [
    { type: 'text/plain', data: String(selection()) },
    { type: 'text/html', data: holder.innerHTML },
  ];
}

/**
 * @param {DomNode} element An editable element.
 * @returns {import('./editor.js').Surface}
 */
function richTextSurface(element) {
  const host = editingHost(element) ?? element;
  return {
    element: host,
    plainText: host.contentEditable === 'plaintext-only',
    readOnly: false,
    move(direction, granularity, extend) {
      const flow = readSelected(host);
      selectSpan(flow, moved(flow.text, flow.offsets, direction, granularity, extend));
    },
    selectAll() {
      const flow = new Flow(element, []);
      selectSpan(flow, [0, flow.text.length]);
    },
    copy: copySelection,
    targetRanges(inputType) {
      const { startContainer, startOffset, endContainer, endOffset } = targetRange(host, inputType);
      return [new (builtin('StaticRange'))({ startContainer, startOffset, endContainer, endOffset })];
    },
    apply(inputType, data, html) {
      const { travel, undoably } = require('./undo.js');
      if (inputType.startsWith('history')) return travel(host, inputType === 'historyUndo') ? { data: null } : null;
      return undoably(host, inputType, () => apply(host, inputType, data, html));
    },
  };
}

module.exports = { copySelection, readSelected, richTextSurface, selectSpan, targetRange };
