// What stands in for content that is on its way, absent or out of reach, and short messages.
import { button, fill, h } from '../report/web/dom.js';

/** @import { Child } from '../report/web/dom.js' */

const NOTICE_MS = 5000;

export function loading(text = 'Loading…') {
  return h('div.state.loading', { role: 'status' }, h('span.spinner', { 'aria-hidden': true }), text);
}

/** @type {(title: string, text: string, action?: Child) => HTMLElement} */
export const empty = (title, text, action) => h('div.state', {}, h('h2', {}, title), h('p', {}, text), action);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(title: string, error: unknown, retry: () => void) => HTMLElement} */
export function failure(title, error, retry) {
  const told = h('div', { role: 'alert' }, h('h2', {}, title), h('p', {}, messageOf(error)));
  return h('div.state', { 'data-tone': 'fail' }, told, button('Try again', retry));
}

/** The shell shows this. It is there from the start, as screen readers only read changes to a region that they know. */
export const notices = h('div.notices', { role: 'status' });
let timer = 0;

/** @param {string} text */
export function notify(text) {
  fill(notices, h('p', {}, text));
  clearTimeout(timer);
  timer = setTimeout(() => fill(notices), NOTICE_MS);
}
