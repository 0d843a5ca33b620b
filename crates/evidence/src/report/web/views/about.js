// What holds for a whole run: its verdict with the reasons, and its particulars.
import { badge, counted, duration, facts, fill, firstFew, h } from '../dom.js';
import { eventLink } from '../wording.js';

/** @import { Run } from '../run.js' */
/** @import { Line, Listing, Navigation, View } from '../types.js' */

/** @param {Listing} listing */
export const measuresOf = ({ steps, wall_ms, seed }) =>
  [counted(steps, 'step'), wall_ms !== null && duration(wall_ms), `seed ${seed}`].filter(Boolean).join(' · ');

/** @type {(run: Run, navigation: Navigation, lines: Line[]) => HTMLElement[]} */
export const explanationLines = (run, navigation, lines) =>
  lines.map(({ text, event }) => {
    const told = run.events[event ?? -1];
    return h('li', {}, told ? eventLink(run, navigation, told, text) : text);
  });

/** @type {(run: Run, navigation: Navigation) => HTMLElement} */
export function verdictBanner(run, navigation) {
  const { listing, data } = run;
  const remarks = (listing.remarks ?? []).map((remark) => h('p.remark', {}, remark));
  const chain = explanationLines(run, navigation, data.explanation.chain);
  return h(
    'section.verdict',
    { 'data-tone': listing.verdict },
    h('div.title', {}, badge(listing.verdict), h('h1', {}, listing.journey), h('span.muted', {}, measuresOf(listing))),
    remarks,
    chain.length > 0 && h('ol.why', { 'aria-label': 'Why' }, chain),
  );
}

/** @type {(run: Run, navigation: Navigation) => View} */
export function particularsView(run, navigation) {
  const { run: about, summary, explanation } = run.data;
  const element = h('div.prose', { tabindex: 0 });
  const section = (/** @type {string} */ title, /** @type {import('../dom.js').Child} */ content) =>
    content && h('section', {}, h('h3', {}, title), content);
  const told = (/** @type {Line[]} */ lines = []) =>
    lines.length > 0 && h('ul.few', {}, explanationLines(run, navigation, lines));
  const particulars = facts([
    ['Journey', about.file],
    ['App', about.base_url],
    ['Started', about.started],
    ['Viewport', about.viewport[0] > 0 && about.viewport.join(' × ')],
    ['Tokens', summary && `${summary.tokens.input} in, ${summary.tokens.output} out`],
    ['Path', summary?.path],
    ['Digest', summary?.digest],
    ['Bundle', run.listing.bundle],
  ]);
  return {
    element,
    show: () =>
      fill(
        element,
        section('Reason', run.listing.reason && h('p', {}, run.listing.reason)),
        section('What else may bear on it', told(explanation.notes)),
        section('Against a passing run', told(explanation.difference)),
        section('Warnings', firstFew(summary?.warnings ?? [], String, 50)),
        section('Run', particulars),
        section('Versions', facts(Object.entries(about.versions).slice(0, 50))),
      ),
  };
}
