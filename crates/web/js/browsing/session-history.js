// Runs in the agent realm. Each frame keeps its own entries; their steps order them across the tab.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#session-history

/**
 * @typedef {InstanceType<typeof import('./navigable.js').Navigable>} Navigable
 * @typedef {import('./navigable.js').Entry} Entry
 */

/** Chromium's limit. */
const MAX_ENTRIES = 50;

/** @param {InstanceType<typeof import('./navigable.js').Tab>} tab */
const stepsOf = (tab) =>
  [...new Set(tab.top.family().flatMap(({ entries }) => entries.map(({ step }) => step)))].sort((a, b) => a - b);

/**
 * @param {Navigable} navigable
 * @param {Omit<Entry, 'step'>} fields
 * @param {boolean} replace
 */
function add(navigable, fields, replace) {
  const { tab } = navigable;
  const entry = { scrollRestoration: navigable.entry.scrollRestoration, ...fields, step: navigable.entry.step };
  if (replace) {
    navigable.entries = navigable.entries.map((other) => (other === navigable.entry ? entry : other));
  } else {
    for (const frame of tab.top.family())
      frame.entries = frame.entries.filter((other) => other.step <= tab.step || other === frame.entry);
    entry.step = ++tab.step;
    navigable.entries = [...navigable.entries, entry].slice(-MAX_ENTRIES);
  }
  navigable.entry = entry;
}

/**
 * @param {Navigable} navigable
 * @param {boolean} sameDocument
 */
function announce({ tab, parent, url }, sameDocument) {
  native.emit({ navigated: { tab: tab.id, topLevel: !parent, sameDocument, url: url.slice(0, 8192) } });
}

/**
 * `pushState` and `replaceState`.
 * @param {Navigable} navigable
 * @param {string} url
 * @param {any} state
 * @param {boolean} replace
 */
function update(navigable, url, state, replace) {
  navigable.realm.require('browsing/persisted-state.js').saveScroll();
  add(navigable, { url, state, page: navigable.entry.page }, replace || navigable.initial);
  native.setDocumentUrl(navigable.realm.document, url);
  announce(navigable, true);
}

/**
 * @param {Navigable} navigable
 * @param {string} url
 * @param {boolean} replace
 */
function goToFragment(navigable, url, replace) {
  const from = navigable.url;
  update(navigable, url, url === from ? navigable.entry.state : undefined, replace);
  navigable.realm.require('browsing/fragment.js').arrive(from, true);
}

/**
 * Returns whether there is an entry that far away.
 * @param {InstanceType<typeof import('./navigable.js').Tab>} tab
 * @param {number} delta
 */
function traverse(tab, delta) {
  const steps = stepsOf(tab);
  const step = steps[steps.findLastIndex((other) => other <= tab.step) + delta];
  if (step === undefined || tab.closed) return false;
  tab.step = step;
  moveTo(tab.top, step);
  return true;
}

/**
 * @param {Navigable} navigable
 * @param {number} step
 */
function moveTo(navigable, step) {
  const entry = navigable.entries.findLast((other) => other.step <= step) ?? navigable.entries[0];
  if (entry.page !== navigable.entry.page) {
    return require('./navigation.js').navigate(navigable, { url: entry.url, entry, how: 'back_forward' });
  }
  if (entry !== navigable.entry) {
    const from = navigable.url;
    const persisted = navigable.realm.require('browsing/persisted-state.js');
    persisted.saveScroll();
    navigable.entry = entry;
    native.setDocumentUrl(navigable.realm.document, entry.url);
    announce(navigable, true);
    navigable.realm.require('browsing/fragment.js').arrive(from, false);
    persisted.restoreScroll();
  }
  for (const child of navigable.children) moveTo(child, step);
}

module.exports = { add, announce, goToFragment, stepsOf, traverse, update };
