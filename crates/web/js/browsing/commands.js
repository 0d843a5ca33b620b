// Runs in the agent realm: what the page process asks of tabs and frames.
const { openTab, tabs } = require('./navigable.js');
const { mayLeave, navigate, reload } = require('./navigation.js');
const { traverse } = require('./session-history.js');

/** @type {InstanceType<typeof import('./navigable.js').Tab> | undefined} */
let chosen;

/** When the chosen tab has closed, the newest one takes its place. */
const current = () => (chosen?.closed ? (chosen = tabs.at(-1)) : chosen);

/** Each returns nothing, or why it refused. */
module.exports = {
  start() {
    agent.setup = native.setup();
    chosen = openTab(null);
  },

  /** @param {string} url */
  navigate(url) {
    const href = native.urlResolve(url);
    if (href === null) return `${url} is not a URL`;
    if (!current()) chosen = openTab(null);
    return void navigate(current().top, { url: href });
  },

  /** @param {number} delta */
  traverse(delta) {
    return current() && traverse(current(), delta)
      ? undefined
      : `there is no page to go ${delta < 0 ? 'back' : 'forward'} to`;
  },

  reload: () => (current() ? void reload(current().top) : 'no tab is open'),

  /** @param {number} id */
  switchTab(id) {
    const tab = tabs.find((other) => other.id === id);
    chosen = tab ?? chosen;
    return tab ? undefined : 'that tab is closed';
  },

  closeTab() {
    if (!current()) return 'no tab is open';
    return mayLeave(current().top) ? current().close() : 'the page asked to stay open';
  },

  /** @param {number} offline */
  setOffline(offline) {
    agent.offline = Boolean(offline);
    for (const shown of [...agent.realms]) {
      const announce = () => shown.require('events/event-target.js').fire(shown.global, offline ? 'offline' : 'online');
      if (!shown.discarded) shown.require('core/loop.js').queueTask(announce);
    }
  },

  /** @param {number} ms */
  delayTimers(ms) {
    agent.timerLateness = ms;
  },

  saveStorage: () => require('../storage/saved.js').save(current()),

  /** @param {string} saved */
  restoreStorage(saved) {
    if (!current()) chosen = openTab(null);
    require('../storage/saved.js').restore(current(), saved);
  },

  listTabs: () => [
    tabs.map(({ id, top }) => ({ id, url: top.url, title: top.realm.document.title })),
    current()?.id ?? null,
  ],

  currentDocument: () => current()?.top.realm.document ?? null,

  isLoading() {
    const busy = (/** @type {InstanceType<typeof import('./navigable.js').Navigable>} */ frame) =>
      frame.pending !== null || !frame.realm.require('browsing/lifecycle.js').lifecycle.loaded;
    return current()?.top.family().some(busy) ?? false;
  },

  runFrame() {
    for (const shown of [...agent.realms]) if (!shown.discarded) shown.require('core/loop.js').runFrame();
  },
};
