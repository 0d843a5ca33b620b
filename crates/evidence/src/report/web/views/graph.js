// The journey's graph, a node to a row, with the path that the run took.
import { h, nothing, svg } from '../dom.js';
import { VirtualList } from '../list.js';

/** @import { Run } from '../run.js' */
/** @import { Graph, GraphNode, Navigation, View } from '../types.js' */
/** @typedef {{ top: number, bottom: number, lane: number, isTaken: boolean }} Rail */

const NODE_HEIGHT = 36;
/** Where the nodes are, and then the edges that pass other nodes: forward, to a verdict, and to what watches. */
const LANES = [62, 44, 28, 12];

/** @type {(graph: Graph, path: string[]) => Rail[]} */
function railsOf({ nodes, edges }, path) {
  const rows = new Map(nodes.map((node, index) => [node.id, index]));
  const taken = path.slice(1).map((to, index) => ({ from: path[index], to, kind: 'taken' }));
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

/**
 * @param {Graph} graph
 * @param {string[] | null} path The nodes that a run passed, if the graph is that of a run.
 * @param {(node: GraphNode, index: number) => void} choose
 * @param {(node: GraphNode) => boolean} [fellShort]
 */
export function graphList(graph, path, choose, fellShort) {
  const [rails, visited] = [railsOf(graph, path ?? []), new Set(path)];
  return new VirtualList({
    label: 'Journey graph',
    rowHeight: NODE_HEIGHT,
    choose,
    draw(node, row, index) {
      const isVisited = visited.has(node.id);
      row.classList.toggle('elsewhere', path !== null && !isVisited);
      if (isVisited && node.kind === 'terminal') row.dataset.tone = node.id;
      if (fellShort?.(node)) row.dataset.tone = 'fail';
      return [
        gutter(rails, index, isVisited),
        h('span.tag', {}, node.kind),
        h('span.grow', {}, node.label),
        path && h('span.unseen', {}, isVisited ? 'taken' : 'not taken'),
      ];
    },
  });
}

/** @type {(run: Run, navigation: Navigation) => View} */
export function graphView(run, navigation) {
  const { graph } = run.data.run;
  const { nodes } = graph;
  if (nodes.length === 0) return { element: nothing('The bundle does not hold its graph.'), show() {} };
  const stepOf = (/** @type {GraphNode} */ node) => run.stepWithKey(node.id.match(/^step(\d+)$/)?.[1]);
  /** @type {(node: GraphNode, index: number) => void} */
  const choose = (node, index) =>
    stepOf(node) >= 0 ? navigation.go({ step: run.keys[stepOf(node)], event: '' }) : list.show(nodes, index);
  const list = graphList(graph, run.data.path, choose, (node) => run.steps[stepOf(node)]?.receipt?.accepted === false);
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
