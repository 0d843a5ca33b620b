// The list of steps.
import { duration, h } from '../dom.js';
import { VirtualList } from '../list.js';
import { toneOf } from '../run.js';

/** @import { Run } from '../run.js' */
/** @import { Navigation, Step, View } from '../types.js' */

const STEP_MARKS = { pass: '✓', fail: '✕', skipped: '–', killed: '?' };

/** @type {(run: Run, navigation: Navigation) => View} */
export function stepsView(run, navigation) {
  const list = new VirtualList({
    label: 'Steps',
    rowHeight: 32,
    choose: (_step, index) => navigation.go({ step: run.keys[index], event: '' }),
    draw(/** @type {Step} */ step, row) {
      row.dataset.tone = toneOf(step);
      row.style.paddingLeft = `${12 + 14 * Math.min(step.depth, 6)}px`;
      return [
        h('span.mark', { role: 'img', 'aria-label': toneOf(step) }, STEP_MARKS[toneOf(step)]),
        h('span.label', {}, step.label),
        h('span.grow', { title: step.text }, step.text),
        step.receipt && h('span.muted', {}, duration(step.receipt.wall_ms)),
      ];
    },
  });
  return { element: h('aside.steps.card', {}, list.element), show: ({ step }) => list.show(run.steps, step) };
}
