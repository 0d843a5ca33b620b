// The journey's graph, a node to a row, with the path that the run took.
import { h, nothing } from '../dom.js';
import { VirtualList } from '../list.js';

/** @import { Run } from '../run.js' */
/** @import { GraphNode, Navigation, View } from '../types.js' */
/** @typedef {{ top: number, bottom: number, lane: number, isTaken: boolean }} Rail */

const NODE_HEIGHT = 36;
/** Where the nodes are, and then the edges that pass other nodes: forward, to a verdict, and to what watches. */
const LANES = [62, 44, 28, 12];

/** @type {(run: Run) => Rail[]} */
function railsOf({ data }) {
  const { nodes, edges } = data.run.graph;
  const rows = new Map(nodes.map((node, index) => [node.id, index]));
  const taken = data.path.slice(1).map((to, index) => ({ from: data.path[index], to, kind: 'taken' }));
  return [...edges, ...taken].flatMap(({ from, to, kind }) => {
    const [start, end] = [rows.get(from), rows.get(to)];
    if (start === undefined || end === undefined) return [];
    const isAside = ['watches', 'resumes'].includes(kind) || end < start;
    const isEarlyEnd = kind === 'fails' || (nodes[end].kind === 'terminal' && to !== 'pass');
    const lane = end === start + 1 ? 0 : isAside ? 3 : isEarlyEnd ? 2 : 1;
    return [{ top: Math.min(start, end), bottom: Math.max(start, end), lane, isTaken: kind === 'taken' }];
  });
}

/** @type {(rails: Rail[], row: number, isVisited: boolean) => SVGElement} */
function gutter(rails, row, isVisited) {
  const svg = (/** @type {string} */ name, /** @type {Record<string, string | number>} */ attributes) => {
    const element = document.createElementNS('http://www.w3.org/2000/svg', name);
    for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, `${value}`);
    return element;
  };
  const [node, middle] = [LANES[0], NODE_HEIGHT / 2];
  const stretch = (/** @type {Rail} */ { top, bottom, lane }) => {
    const x = LANES[lane];
    if (row !== top && row !== bottom) return `M${x} 0V${NODE_HEIGHT}`;
    return `M${node} ${middle}Q${x} ${middle} ${x} ${row === top ? NODE_HEIGHT : 0}`;
  };
  const crossing = rails.filter(({ top, bottom }) => top <= row && row <= bottom);
  const drawing = svg('svg', { width: node + 10, height: NODE_HEIGHT, 'aria-hidden': 'true' });
  for (const isTaken of [false, true]) {
    const stretches = new Set(crossing.filter((rail) => rail.isTaken === isTaken).map(stretch));
    drawing.append(svg('path', { d: [...stretches].join(''), class: isTaken ? 'taken' : '' }));
  }
  drawing.append(svg('circle', { cx: node, cy: middle, r: 5, class: isVisited ? 'taken' : '' }));
  return drawing;
}

/** @type {(run: Run, navigation: Navigation) => View} */
export function graphView(run, navigation) {
  const { nodes } = run.data.run.graph;
  if (nodes.length === 0) return { element: nothing('The bundle does not hold its graph.'), show() {} };
  const [rails, visited] = [railsOf(run), new Set(run.data.path)];
  const stepOf = (/** @type {GraphNode} */ node) => run.stepWithKey(node.id.match(/^step(\d+)$/)?.[1]);
  const list = new VirtualList({
    label: 'Journey graph',
    rowHeight: NODE_HEIGHT,
    choose(/** @type {GraphNode} */ node, index) {
      if (stepOf(node) >= 0) navigation.go({ step: run.keys[stepOf(node)], event: '' });
      else list.show(nodes, index);
    },
    draw(node, row, index) {
      const isVisited = visited.has(node.id);
      row.classList.toggle('elsewhere', !isVisited);
      if (isVisited && node.kind === 'terminal') row.dataset.tone = node.id;
      if (run.steps[stepOf(node)]?.receipt?.accepted === false) row.dataset.tone = 'fail';
      return [
        gutter(rails, index, isVisited),
        h('span.tag', {}, node.kind),
        h('span.grow', {}, node.label),
        h('span.unseen', {}, isVisited ? 'taken' : 'not taken'),
      ];
    },
  });
  return {
    element: h('div.graph', {}, list.element),
    show({ step }) {
      const id = `step${run.steps[step]?.label.split('.')[0]}`;
      list.show(
        nodes,
        nodes.findIndex((node) => node.id === id),
      );
    },
  };
}
