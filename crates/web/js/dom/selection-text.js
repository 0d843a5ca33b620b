// The selection as a person reads it: collapsed white space, a break between blocks, and nothing hidden.
const { boundary } = require('../editing/boundaries.js');
const { Flow } = require('../editing/flow.js');
const { pointOf } = require('./range.js');
const { NODE_TYPES } = require('./tree.js');

/** @typedef {import('./range.js').Point} Point */

/** @type {Map<string, import('../editing/boundaries.js').Granularity>} */
const GRANULARITIES = new Map([
  ['character', 'character'],
  ['word', 'word'],
  ['line', 'line'],
  ['paragraph', 'line'],
  ['lineboundary', 'lineboundary'],
  ['paragraphboundary', 'lineboundary'],
  ['documentboundary', 'documentboundary'],
]);

/** @param {DomNode} node */
const containerOf = (node) => (node.nodeType === NODE_TYPES.TEXT_NODE ? node.parentNode : node);

/**
 * Where a point moves to, without leaving its editing host. Null for an unknown granularity.
 * @param {Point} point
 * @param {boolean} backwards
 * @param {string} unit
 */
function movePoint(point, backwards, unit) {
  const granularity = GRANULARITIES.get(unit);
  if (!granularity) return null;
  let root = containerOf(point[0]);
  const editable = root.isContentEditable;
  while (root.parentElement && root.parentElement.isContentEditable === editable) root = root.parentElement;
  const flow = new Flow(root, [point]);
  return flow.pointAt(boundary(flow.text, flow.offsets[0], backwards ? 'backward' : 'forward', granularity), backwards);
}

/**
 * A focused text control has the selection, whatever the range says.
 * @param {DomNode} document
 * @param {any} range
 */
function selectedText(document, range) {
  const focused = native.focused(document);
  const control = focused && require('../forms/user.js').textControl(focused);
  if (control && control.start !== control.end) return control.value.slice(control.start, control.end);
  if (!range || range.collapsed) return '';
  const { text, offsets } = new Flow(containerOf(range.commonAncestorContainer), [
    pointOf(range, false),
    pointOf(range, true),
  ]);
  return text.slice(offsets[0], offsets[1]).replaceAll('\ufffc', '');
}

module.exports = { movePoint, selectedText };
