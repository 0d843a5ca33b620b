// Builds elements. A string always becomes a text node, so nothing from a run is ever parsed as markup.

/** @typedef {Node | string | null | undefined | false} Child */

/** Longer text is cut, so that one message cannot stall the page. */
const MOST_CHARACTERS = 20_000;

/**
 * @param {string} tag With its classes, such as `span.badge.pass`.
 * @param {Record<string, string | number | boolean | null>} attributes
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split('.');
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(' ');
  for (const [attribute, value] of Object.entries(attributes)) {
    if (value !== null) element.setAttribute(attribute, `${value}`);
  }
  return fill(element, ...children);
}

/** @type {(name: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export function svg(name, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const cut = (/** @type {Node | string} */ child) =>
    typeof child === 'string' && child.length > MOST_CHARACTERS ? `${child.slice(0, MOST_CHARACTERS)}…` : child;
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [cut(child)] : [])));
  return element;
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function button(label, act, attributes = {}) {
  const element = h('button', { type: 'button', ...attributes }, label);
  element.addEventListener('click', act);
  return element;
}

/** @param {string} verdict */
export const badge = (verdict) => h('span.badge', { 'data-tone': verdict }, verdict);

/** @param {string} text */
export const nothing = (text) => h('p.nothing', {}, text);

/** @param {number} ms */
export const duration = (ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 1)} s`);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/**
 * A list of the first few items, which says how many it leaves out.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Child | Child[]} draw
 */
export function firstFew(items, draw, most = 8) {
  if (items.length === 0) return null;
  const shown = items.slice(0, most).map((item) => h('li', {}, draw(item)));
  return h('ul.few', {}, shown, items.length > most && h('li.muted', {}, `and ${items.length - most} more`));
}

/** @param {[string, Child][]} rows Those without a value are left out. */
export function facts(rows) {
  const pairs = rows.filter(([, value]) => value).map(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]);
  return h('dl.facts', {}, pairs.flat());
}
