// Two states of a page, line by line.
import { align } from '../difference.js';
import { button, counted, h } from '../dom.js';
import { VirtualList } from '../list.js';

/** @import { AlignedLines, OutlineLine } from '../difference.js' */
/** @import { Run } from '../run.js' */
/** @import { State, View } from '../types.js' */

/** @type {(tag: string, line: OutlineLine | undefined) => HTMLElement} */
function stateCell(tag, line) {
  const cell = h(`${line ? tag : 'span'}.half`, { title: line?.text ?? null }, line?.text);
  cell.style.paddingLeft = `${8 + 10 * Math.min(line?.depth ?? 0, 10)}px`;
  return cell;
}

/** @type {(titles: [string, string]) => { element: HTMLElement, compare(left: State, right: State): void }} */
export function statesSideBySide(titles) {
  const list = new VirtualList({
    label: titles.join(' and '),
    rowHeight: 22,
    draw: (/** @type {AlignedLines} */ { left, right, differs }) => [
      stateCell(differs ? 'del' : 'span', left),
      stateCell(differs ? 'ins' : 'span', right),
    ],
  });
  /** @type {AlignedLines[]} */
  let rows = [];
  let isFiltered = false;
  const count = h('span.muted.grow');
  const draw = () => {
    const differing = rows.filter((row) => row.differs);
    const shown = isFiltered ? differing : rows;
    list.show(shown, -1, Math.max(0, shown.indexOf(differing[0])));
    count.textContent = differing.length ? counted(differing.length, 'difference') : 'No differences';
    filter.setAttribute('aria-pressed', `${isFiltered}`);
  };
  const filter = button('Only differences', () => {
    isFiltered = !isFiltered;
    draw();
  });
  const headings = titles.map((title) => h('h3.half', {}, title));
  return {
    element: h('div.states', {}, h('header', {}, count, filter), h('div.headings', {}, headings), list.element),
    compare(left, right) {
      rows = align(left, right);
      draw();
    },
  };
}

/** @type {(run: Run) => View} */
export function stateView(run) {
  const { element, compare } = statesSideBySide(['Before', 'After']);
  return {
    element,
    show: ({ step }) => compare(run.stateAt(run.steps[step]?.before), run.stateAt(run.steps[step]?.after)),
  };
}
