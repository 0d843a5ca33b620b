// The report's shell: it reads the embedded data, keeps the place in the address, and handles the keys.
import { button, facts, fill, h } from './dom.js';
import { Run } from './run.js';
import { switchTheme } from './theme.js';
import { RUN_KEYS, player } from './views/player.js';
import { suiteView } from './views/suite.js';

/** @import { Listing, Navigation, Place, Player } from './types.js' */

/** @type {[string, string][]} */
const KEYS = [...RUN_KEYS, ['u', 'All runs'], ['t', 'Dark or light'], ['?', 'These keys']];
const MOST_CHOICES = 100;

/** @param {string} id */
const embedded = (id) => document.getElementById(id)?.textContent ?? '';

/** @type {{ listings: Listing[], opening: Place }} */
const { listings, opening } = JSON.parse(embedded('runs'));

/** @param {string | undefined} number Counts from 1. */
function runNumbered(number) {
  const listing = listings[Number(number) - 1];
  if (!listing?.detailed) return undefined;
  const picture = (/** @type {number} */ index) => `data:image/png;base64,${embedded(`picture-${index}`)}`;
  return new Run(listing, JSON.parse(embedded(`run-${Number(number) - 1}`)), picture);
}

/** @type {Place} */
let place = {};
/** @type {{ key: string, view: Player } | undefined} */
let page;
let addressTimer = 0;

/** @type {Navigation} */
const addressBar = {
  href(changes) {
    const fields = Object.entries({ ...place, ...changes }).filter(([, value]) => value);
    return `#${new URLSearchParams(fields)}`;
  },
  go(changes) {
    render({ ...place, ...changes });
    // Browsers refuse an address that changes as fast as a scrubber moves.
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, '', addressBar.href({})), 100);
  },
};

const [trail, stage] = [h('nav.grow'), h('div.page')];

/** @param {Run} run */
function comparisonChoice(run) {
  const others = [...listings.entries()].filter(([, other]) => other.detailed && other !== run.listing);
  const isRelated = (/** @type {Listing} */ other) => Number(other.journey === run.listing.journey);
  others.sort(([, a], [, b]) => isRelated(b) - isRelated(a));
  const options = others.slice(0, MOST_CHOICES).map(([index, { journey, verdict, seed }]) => {
    const selected = `${index + 1}` === place.vs ? '' : null;
    return h('option', { value: index + 1, selected }, `${journey.slice(0, 60)}: ${verdict}, seed ${seed}`);
  });
  const none = h('option', { value: '' }, place.vs ? 'This run alone' : 'Compare with…');
  const choice = /** @type {HTMLSelectElement} */ (h('select', { 'aria-label': 'Compare with' }, none, options));
  choice.addEventListener('change', () => location.assign(addressBar.href({ vs: choice.value })));
  return options.length > 0 && choice;
}

/** @param {string} key */
function openPage(key) {
  const [run, other] = [runNumbered(place.run), runNumbered(place.vs)];
  if (!run) place = {};
  const isBaseline = run?.data.baseline === Number(place.vs) - 1;
  const difference = (isBaseline && run.data.explanation.difference) || [];
  const view = run ? player(run, other, addressBar, difference) : suiteView(listings, addressBar);
  fill(stage, view.element);
  fill(trail, run && listings.length > 1 && [h('a', { href: '#runs' }, 'All runs'), comparisonChoice(run)]);
  document.title = `${run ? `${run.listing.verdict}: ${run.listing.journey}` : 'Runs'} · Surefoot`;
  if (!run) view.element.querySelector(/** @type {'div'} */ ('.list'))?.focus();
  return { key, view };
}

/** @param {Place} next */
function render(next) {
  place = next;
  const key = `${place.run} ${place.vs ?? ''}`;
  if (page?.key !== key) page = openPage(key);
  page.view.show(place);
}

function followAddress() {
  clearTimeout(addressTimer);
  const asked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  render(location.hash.length > 1 ? { run: listings.length === 1 ? '1' : '', ...asked } : opening);
}

const help = /** @type {HTMLDialogElement} */ (h('dialog', { 'aria-label': 'Keys' }, h('h2', {}, 'Keys'), facts(KEYS)));
help.append(button('Close', () => help.close()));

/** @param {KeyboardEvent} event */
function pressKey({ key, target, ctrlKey, metaKey, altKey }) {
  const isTyping = target instanceof Element && target.matches('input[type=search], select');
  if (ctrlKey || metaKey || altKey || isTyping || help.open || !page) return;
  if (key === 'u') location.assign('#runs');
  else if (key === 't') switchTheme();
  else if (key === '?') help.showModal();
  else page.view.press?.(key);
}

const tools = [button('Keys', () => help.showModal()), button('Theme', switchTheme)];
document.body.prepend(h('header.bar', {}, h('strong', {}, 'Surefoot'), trail, tools), stage, help);
addEventListener('hashchange', followAddress);
addEventListener('keydown', pressKey);
followAddress();
