// https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface
const { expose, illegal, slot } = require('../core/idl.js');
const { onFrame } = require('../core/loop.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');

/** @type {Slot<{ query: string, document: DomNode }>} */
const state = slot('MediaQueryList');

/** @type {Map<string, { matched: boolean, lists: MediaQueryList[] }>} The lists that depend on the viewport's size. */
const watched = new Map();

/** The most lists for one query that are told of changes. Some pages make one on every render. */
const MAX_LISTS = 4096;

const { addEventListener, removeEventListener } = EventTarget.prototype;

class MediaQueryList extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get media() {
    return native.normalizeMedia(state(this).query);
  }

  get matches() {
    const { document, query } = state(this);
    return native.matchesMedia(document, query);
  }

  /** @param {any} callback */
  addListener(callback) {
    addEventListener.call(this, 'change', callback);
  }

  /** @param {any} callback */
  removeListener(callback) {
    removeEventListener.call(this, 'change', callback);
  }
}
eventHandlers(MediaQueryList, ['change']);

/** @param {string} query */
function matchMedia(query) {
  /** @type {any} */
  const list = Reflect.construct(EventTarget, [], MediaQueryList);
  state.set(list, { query, document: realm.document });
  // A tab keeps its size, so only in a frame can an answer change.
  if (realm.global.parent !== realm.global.self) {
    const entry = watched.get(query) ?? { matched: list.matches, lists: /** @type {MediaQueryList[]} */ ([]) };
    watched.set(query, entry);
    if (entry.lists.push(list) > MAX_LISTS) entry.lists.shift();
  }
  return list;
}

// https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes
onFrame('media', () => {
  for (const [query, entry] of watched) {
    const matches = native.matchesMedia(realm.document, query);
    if (matches === entry.matched) continue;
    entry.matched = matches;
    for (const list of [...entry.lists]) fire(list, 'change', { media: list.media, matches }, 'MediaQueryListEvent');
  }
});

expose({ MediaQueryList });
module.exports = { matchMedia };
