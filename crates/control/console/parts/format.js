// Numbers and times, as people read them.
import { h } from '../report/web/dom.js';

/** For a figure that nothing measured. */
export const NONE = '–';

/** @param {number} value */
export const number = (value) => value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });

/** Never rounds to all or nothing, since one failure in a thousand matters. @param {number} share From 0 to 1. */
export function percent(share) {
  if (share > 0.999 && share < 1) return '>99.9%';
  if (share > 0 && share < 0.001) return '<0.1%';
  return `${Number((100 * share).toFixed(share > 0.99 || share < 0.01 ? 1 : 0))}%`;
}

/** @param {string} word Such as `wrong_result`. */
export const spoken = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll('_', ' ');

/** @type {[string, number][]} */
const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
];

/** @param {number} ms */
export function span(ms) {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? ['s', 1];
  return `${Math.floor(seconds / size)} ${unit}`;
}

/** @param {string} time */
export const dateAndTime = (time) => new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'medium' });

/** How long ago it was, with the time itself as a tip. @param {string} time */
export function ago(time) {
  const ms = Date.now() - Date.parse(time);
  return h('time', { datetime: time, title: dateAndTime(time) }, ms < 60_000 ? 'just now' : `${span(ms)} ago`);
}

/** @param {string} day Such as `2030-12-31`. */
export const shortDay = (day) =>
  new Date(day).toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });
