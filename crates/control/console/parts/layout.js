// The frame of a page, and the boxes in it.
import { h } from '../report/web/dom.js';

/** @import { Child } from '../report/web/dom.js' */

/** @type {(text: string, href: string, classes?: string) => HTMLElement} */
export const link = (text, href, classes = '') => h(`a${classes}`, { href }, text);

/**
 * @param {string} title
 * @param {object} parts
 * @param {[string, string]} [parts.up] The text and address of the page above this one.
 * @param {Child} [parts.beside]
 * @param {Child | Child[]} [parts.about]
 * @param {Child[]} [parts.actions]
 */
export function heading(title, { up, beside, about, actions = [] } = {}) {
  const words = h(
    'div.words',
    {},
    up && link(...up, '.up'),
    h('div.name', {}, h('h1', {}, title), beside),
    about && h('p.muted', {}, about),
  );
  return h('div.heading', {}, words, h('div.actions', {}, actions));
}

/** @type {(...content: (Child | Child[])[]) => HTMLElement} */
export const sheet = (...content) => h('main.sheet', {}, ...content);

/** @type {(title: string, content: Child | Child[], ...tools: Child[]) => HTMLElement} */
export const card = (title, content, ...tools) =>
  h('section.card', { 'aria-label': title }, h('header', {}, h('h2.grow', {}, title), tools), content);

/** A row of large figures. @param {[name: string, value: Child | Child[], tone?: string | false][]} figures */
export function tiles(figures) {
  const drawn = figures.map(([name, value, tone]) =>
    h('div.card', { 'data-tone': tone || null }, h('dt', {}, name), h('dd', {}, value)),
  );
  return h('dl.tiles', {}, drawn);
}
