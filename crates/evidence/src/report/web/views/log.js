// The run's events of some kinds. Those of the current step stand out, and the chosen one is told in full.
import { fill, h, nothing } from '../dom.js';
import { VirtualList } from '../list.js';
import { describe, eventLink, isTrouble, outcomeOf, placeOf, tabOf } from '../wording.js';
import { eventDetails } from './event.js';

/** @import { Run } from '../run.js' */
/** @import { Navigation, RunEvent, View } from '../types.js' */

/** @type {(run: Run, event: RunEvent) => string} */
function tagOf(run, event) {
  if (event.kind === 'request') return run.responseTo(event)?.failure ? 'failed' : outcomeOf(run.responseTo(event));
  if (event.kind === 'receipt') return event.accepted ? 'held' : 'failed';
  return event.level ?? event.kind.replace('_', ' ');
}

/** @type {(run: Run, tab: string) => RunEvent[]} */
export function eventsOfTab(run, tab) {
  const isCheck = (/** @type {RunEvent} */ event) =>
    event.kind === 'receipt' && (!event.accepted || run.events[event.cause ?? -1]?.intent === 'assert');
  // A response is shown with its request.
  return run.events.filter((event) => (isCheck(event) ? 'checks' : tabOf(event)) === tab && event.kind !== 'response');
}

/** @type {(run: Run, navigation: Navigation, tab: string, title: string) => View} */
export function logView(run, navigation, tab, title) {
  const events = eventsOfTab(run, tab);
  if (events.length === 0) return { element: nothing('The run has nothing of this kind.'), show() {} };
  let [begin, end] = [0, 0];
  const list = new VirtualList({
    label: title,
    choose: (/** @type {RunEvent} */ event) => navigation.go(placeOf(run, event)),
    draw(event, row) {
      row.classList.toggle('elsewhere', event.id < begin || event.id > end);
      if (isTrouble(run, event)) row.dataset.tone = 'fail';
      const cause = event.kind === 'mutation' && run.causesOf(event).findLast(({ kind }) => kind !== 'timer');
      return [
        h('span.label', {}, event.step),
        event.kind !== 'mutation' && h('span.tag', {}, tagOf(run, event)),
        h('span.grow', {}, describe(run, event)),
        cause && h('span.cause', {}, '← ', eventLink(run, navigation, cause)),
      ];
    },
  });
  const details = h('div.prose.details', { role: 'region', 'aria-label': 'Details', tabindex: 0 });
  return {
    element: h('div.log', {}, list.element, details),
    show({ step, event: id }) {
      ({ begin, end } = run.steps[step] ?? { begin: 0, end: Infinity });
      const asked = run.events[id ?? -1];
      const chosen = events.findIndex((event) => event.id === (asked?.kind === 'response' ? asked.cause : id));
      const nearest = events.findLastIndex((event) => event.id <= end);
      const first = events.findIndex((event) => event.id >= begin && event.id <= end);
      details.hidden = chosen < 0;
      fill(details, chosen >= 0 && eventDetails(run, navigation, events[chosen]));
      list.show(
        events,
        chosen,
        [chosen, first, nearest, 0].find((index) => index >= 0),
      );
    },
  };
}
