// Lines up two states of a page.

/** @import { State, StateNode } from './types.js' */
/** @typedef {{ text: string, depth: number }} OutlineLine */
/** @typedef {{ left?: OutlineLine, right?: OutlineLine, differs: boolean }} AlignedLines */

/** @param {StateNode} node */
const nodeText = ({ role, name, value, states = [] }) =>
  [role, name && `"${name}"`, value && `= "${value}"`, ...states.map((state) => `[${state}]`)]
    .filter(Boolean)
    .join(' ');

/** @param {State} state */
function outlineOf({ url, title, nodes }) {
  /** @type {Map<number | undefined, number>} */
  const depths = new Map();
  const lines = nodes.map((node) => {
    const depth = (depths.get(node.parent) ?? -1) + 1;
    depths.set(node.id, depth);
    return { text: nodeText(node), depth };
  });
  return url ? [{ text: `page "${title}" ${url.replace(/^\w+:\/\/[^/]*/, '')}`, depth: 0 }, ...lines] : lines;
}

/**
 * Lines are matched by their text, so states of different runs can be compared too.
 * @param {State} before
 * @param {State} after
 */
export function align(before, after) {
  const [left, right] = [outlineOf(before), outlineOf(after)];
  /** @type {AlignedLines[]} */
  const rows = [];
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of [...matches(left, right), [left.length, right.length]]) {
    while (i < nextI || j < nextJ) {
      rows.push({ left: i < nextI ? left[i++] : undefined, right: j < nextJ ? right[j++] : undefined, differs: true });
    }
    if (i < left.length) rows.push({ left: left[i++], right: right[j++], differs: false });
  }
  return rows;
}

/** The table of a longest common subsequence has at most this many cells; past that, all between the ends differs. */
const MOST_CELLS = 4_000_000;

/**
 * The indexes of equal lines, in order.
 * @param {OutlineLine[]} left
 * @param {OutlineLine[]} right
 * @returns {number[][]}
 */
function matches(left, right) {
  const shorter = Math.min(left.length, right.length);
  let [head, tail] = [0, 0];
  while (head < shorter && left[head].text === right[head].text) head++;
  while (head + tail < shorter && left.at(-1 - tail)?.text === right.at(-1 - tail)?.text) tail++;
  const pairs = Array.from({ length: head }, (_, index) => [index, index]);
  const [rows, columns] = [left.length - head - tail, right.length - head - tail];
  if (rows * columns <= MOST_CELLS) {
    const lengths = Array.from({ length: rows + 1 }, () => new Uint16Array(columns + 1));
    const same = (/** @type {number} */ i, /** @type {number} */ j) => left[head + i].text === right[head + j].text;
    for (let i = rows - 1; i >= 0; i--) {
      for (let j = columns - 1; j >= 0; j--) {
        lengths[i][j] = same(i, j) ? lengths[i + 1][j + 1] + 1 : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
      }
    }
    for (let [i, j] = [0, 0]; i < rows && j < columns;) {
      if (same(i, j)) pairs.push([head + i++, head + j++]);
      else if (lengths[i + 1][j] >= lengths[i][j + 1]) i++;
      else j++;
    }
  }
  for (; tail > 0; tail--) pairs.push([left.length - tail, right.length - tail]);
  return pairs;
}
