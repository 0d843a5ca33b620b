// A list of any length, of which only the rows in view exist.
import { fill, h } from './dom.js';

/** @import { Child } from './dom.js' */

const SPARE_ROWS = 6;
let listsMade = 0;

/** @template T */
export class VirtualList {
  /** @type {T[]} */
  #items = [];
  #chosen = -1;
  /** The row to bring into view once the list has a size. */
  #wanted = -1;
  #range = '';
  #id = `list-${listsMade++}`;
  #rows = h('div.rows');
  #options;

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {(item: T, row: HTMLElement, index: number) => Child | Child[]} options.draw
   * @param {(item: T, index: number) => void} [options.choose] By the pointer or the arrow keys.
   * @param {number} [options.rowHeight]
   */
  constructor(options) {
    this.#options = { rowHeight: 28, ...options };
    const role = options.choose ? 'listbox' : 'list';
    this.element = h('div.list', { role, 'aria-label': options.label, tabindex: 0 }, this.#rows);
    this.element.addEventListener('scroll', () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.element);
    if (options.choose) this.element.addEventListener('keydown', (event) => this.#press(event));
  }

  /**
   * @param {T[]} items
   * @param {number} chosen
   * @param {number} inView
   */
  show(items, chosen = -1, inView = chosen) {
    [this.#items, this.#chosen, this.#wanted, this.#range] = [items, chosen, inView, ''];
    this.#rows.style.height = `${items.length * this.#options.rowHeight}px`;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const page = Math.floor(this.element.clientHeight / this.#options.rowHeight);
    /** @type {Record<string, number>} */
    const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    if (!Object.hasOwn(moves, event.key) || this.#items.length === 0) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(this.#items.length - 1, this.#chosen + moves[event.key]));
    this.#options.choose?.(this.#items[index], index);
  }

  #draw() {
    const { element } = this;
    const [height, room] = [this.#options.rowHeight, element.clientHeight];
    if (room === 0) return;
    const top = this.#wanted * height;
    if (top >= 0 && (top < element.scrollTop || top + height > element.scrollTop + room)) {
      element.scrollTop = top - room / 3;
    }
    this.#wanted = -1;
    const first = Math.max(0, Math.floor(element.scrollTop / height) - SPARE_ROWS);
    const end = first + Math.ceil(room / height) + 2 * SPARE_ROWS;
    if (this.#range === `${first}-${end}`) return;
    this.#range = `${first}-${end}`;
    const rows = this.#items.slice(first, end).map((item, offset) => this.#row(item, first + offset));
    this.#rows.replaceChildren(...rows);
    const isDrawn = this.#chosen >= first && this.#chosen < end;
    element.setAttribute('aria-activedescendant', isDrawn ? `${this.#id}-${this.#chosen}` : '');
  }

  /** @type {(item: T, index: number) => HTMLElement} */
  #row(item, index) {
    const { choose, draw, rowHeight } = this.#options;
    const row = h('div.row', {
      id: `${this.#id}-${index}`,
      role: choose ? 'option' : 'listitem',
      'aria-selected': choose ? index === this.#chosen : null,
      'aria-posinset': index + 1,
      'aria-setsize': this.#items.length,
    });
    Object.assign(row.style, { top: `${index * rowHeight}px`, height: `${rowHeight}px` });
    row.addEventListener('click', ({ target }) => {
      if (!(target instanceof HTMLAnchorElement)) choose?.(item, index);
    });
    return fill(row, draw(item, row, index));
  }
}
