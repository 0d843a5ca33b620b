// Two runs side by side, at the same step.
import { badge, fill, h } from '../dom.js';
import { explanationLines, measuresOf } from './about.js';
import { pictureView } from './picture.js';
import { statesSideBySide } from './state.js';
import { stepsView } from './steps.js';
import { timelineView } from './timeline.js';

/** @import { Run } from '../run.js' */
/** @import { Line, Navigation, View } from '../types.js' */

/** @param {Run} run */
function side(run) {
  const { listing } = run;
  const [picture, outcome] = [pictureView(run, 'end'), h('p.outcome')];
  const title = h('div.title', {}, badge(listing.verdict), h('h2', {}, listing.journey));
  title.append(h('span.muted', {}, measuresOf(listing)));
  return {
    element: h('section.side', {}, title, picture.element, outcome),
    /** @param {number} index */
    show(index) {
      const step = run.steps[index];
      picture.show({ step: index, event: null, tab: '' });
      outcome.classList.toggle('trouble', !step?.receipt?.accepted);
      fill(outcome, step ? (step.receipt?.reason ?? step.text) : 'This run did not take the step.');
      return run.stateAt(step?.after);
    },
  };
}

/**
 * @param {Run} run The one whose steps are listed.
 * @param {Run} other
 * @param {Navigation} navigation
 * @param {Line[]} difference Where `run` first parts from `other`, if that is known.
 * @returns {View}
 */
export function comparisonView(run, other, navigation, difference) {
  const [left, right] = [side(run), side(other)];
  const fixed = [timelineView(run, navigation), stepsView(run, navigation)];
  const states = statesSideBySide(['After the step, on the left', 'After the step, on the right']);
  const lines = explanationLines(run, navigation, difference);
  const banner = h(
    'section.verdict',
    { 'data-tone': run.listing.verdict },
    h('div.title', {}, h('h1', {}, 'Two runs side by side')),
    lines.length > 0 && h('ol.why', { 'aria-label': 'The first difference' }, lines),
  );
  const parts = fixed.map(({ element }) => element);
  return {
    element: h(
      'main.comparison',
      {},
      banner,
      parts,
      left.element,
      right.element,
      h('div.card.both', {}, states.element),
    ),
    show(selection) {
      for (const part of fixed) part.show(selection);
      states.compare(left.show(selection.step), right.show(other.stepWithKey(run.keys[selection.step])));
    },
  };
}
