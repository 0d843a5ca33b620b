// Runs in the agent realm: what the page process asks of tabs and frames.
const { openTab } = require('./navigable.js');
const { mayLeave, navigate, reload } = require('./navigation.js');
const { traverse } = require('./session-history.js');

/** @typedef {InstanceType<typeof import('./navigable.js').Tab>} Tab */
/** @typedef {Profile & { tabs: Tab[], chosen?: Tab }} Person */

/** @type {Map<number, Person>} */
const people = new Map();
/** @type {Person} The one to whom commands apply. */
let acting;

/**
 * When the chosen tab has closed, the newest one takes its place.
 * @param {Person} [person]
 */
const current = (person = acting) => (person.chosen?.closed ? (person.chosen = person.tabs.at(-1)) : person.chosen);

function ensureTab() {
  if (!current()) acting.chosen = openTab(acting, null);
}

/** @param {number} id */
function switchPerson(id) {
  const isNew = !people.has(id);
  if (isNew) people.set(id, { id, tabs: [] });
  acting = people.get(id);
  if (isNew) ensureTab();
}

/** Each returns nothing, or why it refused. */
module.exports = {
  start() {
    agent.setup = native.setup();
    switchPerson(0);
  },

  switchPerson,

  /** @type {(touch: boolean, mobile: boolean) => void} */
  emulate(touch, mobile) {
    agent.setup = { ...agent.setup, touch, mobile };
  },

  /** @param {string} source */
  startScript(source) {
    if (!current()) return 'no tab is open';
    const shown = current().top.realm;
    acting.script = shown.require('scripting/step-script.js');
    return void acting.script.start(source);
  },

  scriptState: () => acting.script.state(),

  /** @param {string} url */
  navigate(url) {
    const href = native.urlResolve(url);
    if (href === null) return `${url} is not a URL`;
    ensureTab();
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
    const tab = acting.tabs.find((other) => other.id === id);
    acting.chosen = tab ?? acting.chosen;
    return tab ? undefined : 'that tab is closed';
  },

  closeTab() {
    if (!current()) return 'no tab is open';
    return mayLeave(current().top) ? current().close() : 'the page asked to stay open';
  },

  /** @param {number} offline */
  setOffline(offline) {
    acting.offline = Boolean(offline);
    for (const shown of [...agent.realms].filter(({ profile }) => profile === acting)) {
      const announce = () => shown.require('events/event-target.js').fire(shown.global, offline ? 'offline' : 'online');
      if (!shown.discarded) shown.require('core/loop.js').queueTask(announce);
    }
  },

  /** @param {number} ms */
  delayTimers(ms) {
    agent.timerLateness = ms;
  },

  saveStorage: () => require('../storage/saved.js').save(acting, current()),

  /** @param {string} saved */
  restoreStorage(saved) {
    ensureTab();
    require('../storage/saved.js').restore(acting, current(), saved);
  },

  listTabs: () => [
    acting.tabs.map(({ id, top }) => ({ id, url: top.url, title: top.realm.document.title })),
    current()?.id ?? null,
  ],

  currentDocument: () => current()?.top.realm.document ?? null,

  /** @param {number} person */
  documentOf: (person) => current(people.get(person))?.top.realm.document ?? null,

  isLoading() {
    const busy = (/** @type {InstanceType<typeof import('./navigable.js').Navigable>} */ frame) =>
      frame.pending !== null || !frame.realm.require('browsing/lifecycle.js').lifecycle.loaded;
    return current()?.top.family().some(busy) ?? false;
  },

  runFrame() {
    for (const shown of [...agent.realms]) if (!shown.discarded) shown.require('core/loop.js').runFrame();
  },
};
