// Tables, and one that shows a list of the API a page at a time.
import { get } from '../api.js';
import { button, fill, h } from '../report/web/dom.js';
import { failure } from './states.js';

/** @import { Fields } from '../address.js' */
/** @import { Child } from '../report/web/dom.js' */
/** @import { Paged } from '../types.js' */

/**
 * Its classes may be `figure`, `wide` (takes the room that is left) and `minor` (left out on a narrow screen).
 * @template T
 * @typedef {[title: string, draw: (item: T) => Child | Child[], classes?: string]} Column
 */

const PAGE_SIZE = 50;

/**
 * @template T
 * @param {string} label
 * @param {Column<T>[]} columns
 */
export function table(label, columns) {
  const body = /** @type {HTMLTableSectionElement} */ (h('tbody'));
  const titles = columns.map(([title, , classes]) => h('th', { scope: 'col', class: classes ?? null }, title));
  const grid = h('table', { 'aria-label': label }, h('thead', {}, h('tr', {}, titles)), body);
  return {
    element: h('div.table', {}, grid),
    /** Cells that look the same stay, with their focus and listeners, so a control needs an attribute that names its item.
     * @param {T[]} items */
    show(items) {
      while (body.rows.length > items.length) body.deleteRow(-1);
      items.forEach((item, index) => {
        const cells = columns.map(([, draw, classes]) => h('td', { class: classes ?? null }, draw(item)));
        const row = body.rows[index];
        if (!row) return body.append(h('tr', {}, cells));
        cells.forEach((cell, column) => cell.isEqualNode(row.cells[column]) || row.cells[column].replaceWith(cell));
      });
    },
  };
}

/** @type {<T>(label: string, columns: Column<T>[], items: T[]) => HTMLElement} */
export function fixedTable(label, columns, items) {
  const { element, show } = table(label, columns);
  show(items);
  return element;
}

/**
 * @template T
 * @param {object} options
 * @param {string} options.label
 * @param {Column<T>[]} options.columns
 * @param {string[]} options.path
 * @param {() => Fields} [options.query]
 * @param {() => HTMLElement} options.whenEmpty
 * @param {AbortSignal} options.signal
 */
export async function pagedTable({ label, columns, path, query, whenEmpty, signal }) {
  const [rows, note, position] = [table(label, columns), h('div'), h('span.muted.grow', { role: 'status' })];
  /** The cursor of each page up to the one on show. */
  let cursors = [''];
  /** @type {Paged<T>} */
  let page = { items: [], next: null };
  let loads = 0;
  const previous = button('Previous', () => cursors.length > 1 && turnTo(cursors.slice(0, -1)));
  const next = button('Next', () => page.next && turnTo([...cursors, page.next]));
  const pager = h('div.pager', {}, position, previous, next);

  async function load() {
    const number = ++loads;
    const loaded = await get(path, signal, { ...query?.(), limit: PAGE_SIZE, cursor: cursors.at(-1) });
    if (number !== loads) return;
    rows.show((page = loaded).items);
    rows.element.hidden = page.items.length === 0;
    const state = rows.element.hidden ? whenEmpty() : null;
    if (!state?.isEqualNode(note.firstChild)) fill(note, state);
    pager.hidden = cursors.length === 1 && !page.next;
    previous.setAttribute('aria-disabled', `${cursors.length === 1}`);
    next.setAttribute('aria-disabled', `${!page.next}`);
    if (position.textContent !== `Page ${cursors.length}`) fill(position, `Page ${cursors.length}`);
  }

  /** @param {string[]} wanted */
  async function turnTo(wanted) {
    [cursors, page.next] = [wanted, null];
    await load().catch((error) => {
      rows.element.hidden = true;
      fill(
        note,
        failure('This list could not be loaded', error, () => turnTo(cursors)),
      );
    });
  }

  await load();
  return {
    element: h('div', {}, rows.element, note, pager),
    /** The same page again. It rejects, and leaves the rows, if the server does not answer. */
    refresh: load,
    /** The first page, for a new query. */
    restart: () => turnTo(['']),
  };
}
