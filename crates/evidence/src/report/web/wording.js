// An event in one line, and a link to it.
import { counted, duration, h } from './dom.js';

/** @import { Run } from './run.js' */
/** @import { Navigation, RunEvent } from './types.js' */

/** The tab that lists each kind of event. */
const TABS_BY_KIND = new Map([
  ...['request', 'response', 'frame', 'socket_closed', 'navigation', 'download'].map((kind) => pair(kind, 'network')),
  ...['console', 'exception'].map((kind) => pair(kind, 'console')),
  ...['recovery', 'planner', 'policy', 'note', 'verdict'].map((kind) => pair(kind, 'checks')),
  pair('mutation', 'changes'),
  pair('state', 'state'),
]);

/** @type {(kind: string, tab: string) => [string, string]} */
function pair(kind, tab) {
  return [kind, tab];
}

/** @param {RunEvent} event */
export const tabOf = (event) => TABS_BY_KIND.get(event.kind) ?? 'step';

/** @type {(run: Run, url: string) => string} */
function shortAddress(run, url) {
  const origin = run.data.run.base_url.match(/^\w+:\/\/[^/]+/)?.[0];
  return origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
}

/** @param {RunEvent | undefined} response */
export const outcomeOf = (response) => (response ? (response.failure ?? `${response.status}`) : 'no answer');

/** @param {{ how: string, element: string, text?: string }} change */
export const changeText = ({ how, element, text }) => `${how} ${element}${text ? ` "${text}"` : ''}`;

/**
 * @param {Run} run
 * @param {RunEvent} event
 * @returns {string}
 */
export function describe(run, event) {
  const cause = event.cause !== undefined && event.cause < event.id ? run.events[event.cause] : undefined;
  switch (event.kind) {
    case 'step':
      return `step ${event.step}: ${event.text}`;
    case 'receipt':
      return `${cause?.text ?? 'the step'}${event.reason ? `: ${event.reason}` : ''}`;
    case 'request':
      return `${event.method} ${shortAddress(run, event.url)}`;
    case 'response':
      return `${cause?.kind === 'request' ? describe(run, cause) : 'a request'} → ${outcomeOf(event)}`;
    case 'timer':
      return `${event.repeating ? 'a repeating timer' : 'a timer'}, after ${duration(event.delay_ms)}`;
    case 'exception':
      return event.message;
    case 'mutation': {
      const more = event.changes.length - 1 + (event.more ?? 0);
      return event.changes.slice(0, 1).map(changeText) + (more > 0 ? ` and ${counted(more, 'more change')}` : '');
    }
    case 'frame':
      return `${event.sent ? 'sent' : 'received'} ${event.text ?? counted(event.bytes, 'byte')}`;
    case 'socket_closed':
      return `the ${event.by_page ? 'page' : 'server'} closed a socket ${event.code ?? ''} ${event.reason}`;
    case 'navigation':
      return `${event.top_level ? 'the tab' : 'a frame'} went to ${shortAddress(run, event.url)}`;
    case 'download':
      return `downloaded ${event.name}, ${counted(event.bytes, 'byte')}`;
    case 'recovery':
      return `${event.trigger}: ${event.strategy}, which ${event.recovered ? 'helped' : 'did not help'}`;
    case 'planner':
    case 'policy':
      return `${event.outcome}: ${event.summary}`;
    case 'verdict':
      return event.reason ?? event.verdict;
    default:
      return event.text ?? event.kind;
  }
}

/** @type {(run: Run, event: RunEvent) => boolean} */
export function isTrouble(run, event) {
  switch (event.kind) {
    case 'request':
    case 'response': {
      const response = event.kind === 'request' ? run.responseTo(event) : event;
      return Boolean(response?.failure) || response?.status >= 400;
    }
    case 'console':
      return event.level === 'error';
    case 'receipt':
      return !event.accepted;
    case 'recovery':
      return !event.recovered;
    case 'verdict':
      return event.verdict !== 'pass';
    default:
      return event.kind === 'exception' || ['denied', 'refused'].includes(event.outcome);
  }
}

/** @type {(run: Run, event: RunEvent) => import('./types.js').Place} */
export const placeOf = (run, event) => ({ step: run.keys[run.stepAt(event.id)], event: `${event.id}` });

/** @type {(run: Run, navigation: Navigation, event: RunEvent, text?: string) => HTMLElement} */
export const eventLink = (run, navigation, event, text = describe(run, event)) =>
  h('a', { href: navigation.href({ ...placeOf(run, event), tab: tabOf(event), vs: '' }) }, text);
