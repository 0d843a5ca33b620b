// Charts. They are plain elements, so their text keeps its size at any width, and can be read out.
import { h } from '../report/web/dom.js';
import { NONE } from './format.js';
import { portion } from './verdicts.js';

/** @type {(element: HTMLElement, side: 'width' | 'height', share: number) => HTMLElement} */
function sized(element, side, share) {
  element.style[side] = `${100 * share}%`;
  return element;
}

/** The least of 2, 4, 6, 8 or 10 times a power of ten that holds a value, so that its half is round too. @param {number} value */
function ceiling(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}

/** @param {[tone: string, text: string][]} entries */
export const legend = (entries) =>
  h(
    'ul.legend',
    {},
    entries.map(([tone, text]) => h('li', { 'data-tone': tone }, text)),
  );

/**
 * A bar for each name. They all start at zero.
 * @param {{ name: string, tone: string, value: number | null }[]} bars
 * @param {(value: number) => string} write
 * @param {number} [most]
 */
export function barChart(bars, write, most = Math.max(...bars.map(({ value }) => value ?? 0))) {
  const rows = bars.map(({ name, tone, value }) =>
    h(
      'li',
      { 'data-tone': tone },
      h('span.clipped', { title: name }, name),
      h('span.lane', {}, sized(h('span'), 'width', (value ?? 0) / (most || 1))),
      h('span.figure', {}, value === null ? NONE : write(value)),
    ),
  );
  return h('ul.bar-chart', {}, rows);
}

/**
 * A column of stacked parts for each day.
 * @param {{ name: string, summary: string, parts: [tone: string, amount: number][] }[]} days
 * @param {(value: number) => string} write
 * @param {number} lowestTop
 */
export function columnChart(days, write, lowestTop) {
  const totals = days.map(({ parts }) => parts.reduce((sum, [, amount]) => sum + amount, 0));
  const top = ceiling(Math.max(lowestTop, ...totals));
  const columns = days.map(({ name, summary, parts }, index) => {
    const stack = h(
      'span.stack',
      {},
      parts.map(([tone, amount]) => portion(tone, (100 * amount) / totals[index])),
    );
    const told = summary && `${name}: ${summary}`;
    const attributes = { title: told || null, 'aria-hidden': told ? null : true };
    return h('li', attributes, sized(stack, 'height', totals[index] / top), h('span.unseen', {}, told));
  });
  const axis = (/** @type {string} */ name, /** @type {string[]} */ ticks) =>
    h(
      `div.${name}`,
      { 'aria-hidden': true },
      ticks.map((tick) => h('span', {}, tick)),
    );
  const ends = [days[0], days[Math.floor(days.length / 2)], days[days.length - 1]].map(({ name }) => name);
  return h(
    'div.column-chart',
    {},
    axis('amounts', [top, top / 2, 0].map(write)),
    h('ol', {}, columns),
    axis('days', ends),
  );
}
