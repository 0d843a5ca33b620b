// The list of runs, those that did not pass first.
import { badge, button, counted, h } from '../dom.js';
import { VirtualList } from '../list.js';
import { measuresOf } from './about.js';

/** @import { Listing, Navigation, Player } from '../types.js' */

const VERDICTS = ['fail', 'blocked', 'inconclusive', 'killed', 'pass'];

/** @type {(listings: Listing[], navigation: Navigation) => Player} */
export function suiteView(listings, navigation) {
  const rank = (/** @type {number} */ run) => VERDICTS.indexOf(listings[run].verdict);
  const all = [...listings.keys()].sort((a, b) => rank(a) - rank(b));
  let [shown, chosen, only] = [all, 0, ''];
  const hrefOf = (/** @type {number} */ run) => navigation.href({ run: `${run + 1}` });
  const list = new VirtualList({
    label: 'Runs',
    rowHeight: 44,
    choose: (_run, index) => list.show(shown, (chosen = index)),
    draw(/** @type {number} */ run) {
      const listing = listings[run];
      return [
        badge(listing.verdict),
        h('a.name', { href: listing.detailed ? hrefOf(run) : null, tabindex: -1 }, listing.journey),
        h('span.grow.muted', {}, listing.reason ?? (listing.detailed ? '' : listing.bundle)),
        ...(listing.remarks ?? []).map((remark) => h('span.remark', { title: remark }, remark.split(/[:,]/)[0])),
        h('span.muted', {}, measuresOf(listing)),
      ];
    },
  });
  const open = () => listings[shown[chosen]]?.detailed && location.assign(hrefOf(shown[chosen]));
  list.element.addEventListener('keydown', (event) => event.key === 'Enter' && open());
  list.element.addEventListener(
    'click',
    ({ target }) => target === list.element || target instanceof HTMLAnchorElement || open(),
  );

  const search = /** @type {HTMLInputElement} */ (
    h('input', { type: 'search', placeholder: 'Filter by journey or reason', 'aria-label': 'Filter' })
  );
  const groups = [...Map.groupBy(all, (run) => listings[run].verdict)];
  const filters = groups.map(([verdict, runs]) =>
    button(`${runs.length} ${verdict}`, () => filter(only === verdict ? '' : verdict), { 'data-tone': verdict }),
  );
  /** @param {string} verdict */
  function filter(verdict) {
    only = verdict;
    const words = search.value.toLowerCase();
    shown = all.filter((run) => {
      const { journey, reason, verdict } = listings[run];
      return (!only || verdict === only) && `${journey} ${reason ?? ''}`.toLowerCase().includes(words);
    });
    for (const each of filters) each.setAttribute('aria-pressed', `${each.dataset.tone === only}`);
    list.show(shown, (chosen = 0));
  }
  search.addEventListener('input', () => filter(only));

  const shares = groups.map(([verdict, runs]) => {
    const share = h('span', { 'data-tone': verdict });
    share.style.flexGrow = `${runs.length}`;
    return share;
  });
  const title = h('div.title', {}, h('h1.grow', {}, counted(listings.length, 'run')), filters, search);
  return {
    element: h(
      'main.suite',
      {},
      title,
      h('div.shares', { 'aria-hidden': true }, shares),
      h('div.card', {}, list.element),
    ),
    show: () => filter(only),
  };
}
