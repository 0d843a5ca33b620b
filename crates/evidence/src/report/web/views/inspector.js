// One step: what was believed, what was done, what changed, and what went wrong.
import { align } from '../difference.js';
import { counted, duration, facts, fill, firstFew, h, nothing } from '../dom.js';
import { describe, eventLink, isTrouble, outcomeOf } from '../wording.js';

/** @import { Child } from '../dom.js' */
/** @import { Run } from '../run.js' */
/** @import { Navigation, RunEvent, Step, View } from '../types.js' */

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
const question = (title, ...content) => h('section', {}, h('h3', {}, title), content);

/** @type {(run: Run, step: Step) => Child} */
function stateChanges(run, step) {
  const rows = align(run.stateAt(step.before), run.stateAt(step.after)).filter((row) => row.differs);
  const lines = [
    ...rows.flatMap(({ right }) => (right ? [h('ins', {}, right.text)] : [])).slice(0, 6),
    ...rows.flatMap(({ left }) => (left ? [h('del', {}, left.text)] : [])).slice(0, 3),
  ];
  return lines.length ? h('div.delta', {}, lines) : h('p.muted', {}, 'The page stayed as it was.');
}

/** @type {(run: Run, navigation: Navigation, step: Step) => Child[]} */
function inspect(run, navigation, step) {
  const { receipt } = step;
  const events = run.eventsIn(step);
  const ofKind = (/** @type {string[]} */ ...kinds) => events.filter((event) => kinds.includes(event.kind));
  const link = (/** @type {RunEvent} */ event) => eventLink(run, navigation, event);
  const request = (/** @type {RunEvent} */ event) =>
    eventLink(run, navigation, event, `${describe(run, event)} → ${outcomeOf(run.responseTo(event))}`);
  const calls = ofKind('request').filter(
    ({ destination }) => !['image', 'font', 'style', 'script'].includes(destination),
  );
  const troubles = ofKind('response', 'exception', 'console').filter((event) => isTrouble(run, event));
  const setbacks = [...ofKind('recovery'), ...troubles];
  const tokens = receipt?.tokens;
  const outcome = receipt ? receipt.reason : 'The run was killed during this step.';
  const mutations = counted(ofKind('mutation').length, 'mutation');
  return [
    h('h2', {}, h('span.label', {}, step.label), step.text),
    (outcome || setbacks.length > 0) &&
      question(
        receipt?.accepted ? 'What it met on the way' : 'Why it fell short',
        outcome && h(receipt?.accepted ? 'p' : 'p.trouble', {}, outcome),
        firstFew(setbacks, link),
      ),
    question(
      'What the planner believed',
      firstFew(ofKind('planner'), link) ?? h('p.muted', {}, 'No model was asked: the step says what to do.'),
      facts([
        ['Intent', step.intent],
        ['Looked for', receipt?.sought?.map((text) => `"${text}"`).join(', ')],
        ['Tokens', tokens && `${tokens.input} in, ${tokens.output} out`],
      ]),
    ),
    question(
      'What the executor did',
      facts([
        ['Target', firstFew(receipt?.targets ?? [], (target) => target.description)],
        ['Requests', firstFew(calls, request, 5)],
        ['Policy', firstFew(ofKind('policy'), link, 5)],
        [
          'Took',
          receipt && `${duration(receipt.wall_ms)}, and ${duration(step.ended_ms - step.began_ms)} of page time`,
        ],
      ]),
    ),
    question(
      'What changed',
      stateChanges(run, step),
      h(
        'p.more',
        {},
        h('a', { href: navigation.href({ tab: 'state' }) }, 'Before and after'),
        h('a', { href: navigation.href({ tab: 'changes' }) }, mutations),
      ),
    ),
  ];
}

/** @type {(run: Run, navigation: Navigation) => View} */
export function inspectorView(run, navigation) {
  const element = h('div.prose', { tabindex: 0 });
  return {
    element,
    show: ({ step }) => fill(element, step < 0 ? nothing('No step began.') : inspect(run, navigation, run.steps[step])),
  };
}
