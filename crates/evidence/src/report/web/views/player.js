// A run, alone or beside another, at the place that an address names, and the keys that move through it.
import { comparisonView } from './comparison.js';
import { TABS, debuggerView } from './debugger.js';

/** @import { Run } from '../run.js' */
/** @import { Line, Navigation, Player } from '../types.js' */

/** @type {[string, string][]} */
export const RUN_KEYS = [
  ['j, k', 'Next step, previous step'],
  ['f', 'The step that fell short'],
  ['p', 'Play or pause'],
  ['1 to 8', TABS.map(({ title }) => title).join(', ')],
  ['↑, ↓, Home, End', 'Move in the list that has the focus'],
];

/**
 * @param {Run} run
 * @param {Run | undefined} other
 * @param {Navigation} navigation
 * @param {Line[]} difference Where `run` first parts from `other`, if that is known.
 * @returns {Player}
 */
export function player(run, other, navigation, difference) {
  const view = other ? comparisonView(run, other, navigation, difference) : debuggerView(run, navigation);
  let step = -1;
  const moveTo = (/** @type {number} */ index) =>
    run.keys[index] && navigation.go({ step: run.keys[index], event: '' });
  return {
    element: view.element,
    show(place) {
      const event = run.events[Number(place.event || NaN)]?.id ?? null;
      const candidates = [run.stepWithKey(place.step), run.stepAt(event ?? -1), run.openingStep];
      step = candidates.find((candidate) => candidate >= 0) ?? -1;
      view.show({ step, event, tab: place.tab ?? '' });
    },
    press(key) {
      if (key === 'j') moveTo(step + 1);
      else if (key === 'k') moveTo(step - 1);
      else if (key === 'f') moveTo(run.openingStep);
      else if (key === 'p') view.element.querySelector(/** @type {'button'} */ ('[aria-keyshortcuts=p]'))?.click();
      else if (TABS[Number(key) - 1]) navigation.go({ tab: TABS[Number(key) - 1].id });
    },
  };
}
