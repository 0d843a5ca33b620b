// Verdicts and progress, as badges and bars.
import { href } from '../address.js';
import { badge, duration, h } from '../report/web/dom.js';
import { NONE, number } from './format.js';
import { link } from './layout.js';

/** @import { Counts, Job, Run, Verdict } from '../types.js' */
/** @import { Column } from './table.js' */

/** @type {Verdict[]} */
export const VERDICTS = ['pass', 'fail', 'inconclusive', 'blocked'];

/** @type {[string, string][]} */
export const VERDICT_CHOICES = [
  ['', 'Any verdict'],
  ...VERDICTS.map((verdict) => /** @type {[string, string]} */ ([verdict, verdict])),
];

/** @param {Job} job */
export const jobBadge = ({ state, verdict }) => badge(state === 'done' ? (verdict ?? state) : state);

/** @param {Run} run */
export const runBadge = ({ state, verdict, cancelled }) =>
  badge(cancelled ? 'cancelled' : (verdict ?? (state === 'dispatched' ? 'queued' : state)));

/** @param {Counts} counts */
export const countsText = (counts) =>
  VERDICTS.flatMap((verdict) => (counts[verdict] > 0 ? [`${number(counts[verdict])} ${verdict}`] : [])).join(', ');

/** @type {(tone: string, amount: number) => HTMLElement | false} */
export function portion(tone, amount) {
  const element = h('span', { 'data-tone': tone });
  element.style.flexGrow = `${amount}`;
  return amount > 0 && element;
}

/** It only draws what a text beside it has to say. @param {Job} job */
export function jobBar({ counts, running, queued }) {
  const ended = VERDICTS.map((verdict) => portion(verdict, counts[verdict]));
  return h('div.shares', { 'aria-hidden': true }, ended, portion('running', running), portion('queued', queued));
}

/** @param {Job} job */
export const jobOutcome = (job) =>
  h('div.result', {}, jobBar(job), h('small', {}, countsText(job.counts) || 'No verdict yet'));

/** @param {Run} run */
export const runName = ({ index }) => `Run ${index + 1}`;

/** @type {(run: Run, text?: string) => HTMLElement} */
export const runLink = (run, text = runName(run)) => link(text, href(['runs', run.id]), '.name');

/** @type {Column<Run>[]} */
export const OUTCOME_COLUMNS = [
  ['Verdict', runBadge],
  ['Reason', ({ reason }) => reason && h('span.clipped', { title: reason }, reason), 'wide minor'],
  ['Path', ({ path }) => path && h('code.muted', {}, path.slice(0, 8)), 'minor'],
  ['Time', ({ wall_ms }) => (wall_ms === null ? NONE : duration(wall_ms)), 'figure'],
];
