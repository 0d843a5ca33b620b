// Tabs and frames. These live in the agent realm, because they outlast the documents that they show.
// https://html.spec.whatwg.org/multipage/document-sequences.html#navigables

/** Chromium's limit for one tab. */
const MAX_FRAMES = 1000;
const MAX_FRAME_DEPTH = 32;
const MAX_TABS = 100;

/** @param {string} need @returns {null} */
function refuse(need) {
  require('../core/unsupported.js').noteNeed(need, new Error());
  return null;
}

/**
 * @typedef {object} Entry One place in a frame's session history.
 * @property {string} url
 * @property {number} step Its place among all the entries of the tab.
 * @property {{ form?: object, controls?: object[] }} page Shared by the entries of one document.
 * @property {number[]} [scroll]
 * @property {any} state Serialised.
 * @property {string} [scrollRestoration]
 *
 * @typedef {object} Content What a new document is made from.
 * @property {string} url
 * @property {string} origin
 * @property {string} type
 * @property {string} text
 * @property {string} [encoding]
 * @property {string | null} [baseUrl]
 * @property {string} [referrer]
 * @property {string} [how] `navigate`, `reload` or `back_forward`.
 * @property {object} [form] The submission that it answers, which a reload repeats.
 * @property {string | null} [policy] The `Content-Security-Policy` header.
 * @property {string | null} [refresh] The `Refresh` header.
 */

let tabsOpened = 0;

class Tab {
  id = tabsOpened++;
  step = 0;
  closed = false;

  /**
   * @param {Profile} profile
   * @param {Navigable | null} opener
   */
  constructor(profile, opener) {
    this.profile = profile;
    this.opener = opener?.tab ?? null;
    this.top = new Navigable(this, null, null);
    this.top.opener = opener;
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    this.top.destroy();
    this.profile.tabs.splice(this.profile.tabs.indexOf(this), 1);
    native.emit({ tabClosed: { tab: this.id } });
  }
}

class Navigable {
  /** @type {Navigable[]} */
  children = [];
  name = '';
  /** @type {Realm} */
  realm;
  /** @type {Entry} */
  entry = { url: 'about:blank', step: 0, page: {}, state: undefined };
  entries = [this.entry];
  /** It still shows the empty document that it was born with. */
  initial = true;
  destroyed = false;
  /** @type {{ abort: () => void } | null} The navigation under way. */
  pending = null;
  /** @type {Navigable | null} */
  opener = null;
  /** @type {(() => void) | null} Lets the parent's `load` event go ahead. */
  releaseParent = null;

  /**
   * @param {Tab} tab
   * @param {Navigable | null} parent
   * @param {DomNode | null} container
   */
  constructor(tab, parent, container) {
    this.tab = tab;
    this.parent = parent;
    this.container = container;
    this.entry.step = tab.step;
  }

  get url() {
    return this.entry.url;
  }

  /** @returns {Navigable[]} Itself and all the frames under it. */
  family() {
    return [this, ...this.children.flatMap((child) => child.family())];
  }

  /** @returns {Navigable[]} Itself and all the frames above it. */
  lineage() {
    return [this, ...(this.parent?.lineage() ?? [])];
  }

  /**
   * Replaces the document with a new one, in a new realm.
   * @param {Content} content
   */
  show(content) {
    const created = native.createRealm(agent);
    Object.assign(created, { navigable: this, origin: content.origin, setup: agent.setup, timeOrigin: native.clock() });
    created.profile = this.tab.profile;
    this.realm = created;
    agent.realms.add(created);
    created.require('window/install.js').install(content);
    return created;
  }

  /** @param {Realm | undefined} creator */
  showInitial(creator) {
    const origin = this.sandboxes('allow-same-origin') ? 'null' : (creator?.origin ?? 'null');
    const content = { url: 'about:blank', origin, type: 'text/html', text: '', baseUrl: creator?.document.baseURI };
    this.show(content).require('browsing/document-loader.js').loadInitial();
  }

  /** @param {string} permission Whether a `sandbox` attribute here or above withholds this. */
  sandboxes(permission) {
    const withholds = (/** @type {string | null | undefined} */ list) =>
      list != null && !list.toLowerCase().split(/\s+/).includes(permission);
    return this.lineage().some(({ container }) => withholds(container?.getAttribute('sandbox')));
  }

  /** https://html.spec.whatwg.org/multipage/document-lifecycle.html#unload-a-document */
  unload() {
    const old = this.realm;
    if (old.discarded || old.unloading) return;
    old.unloading = true;
    old.require('browsing/lifecycle.js').announceUnload();
    for (const child of [...this.children]) child.destroy();
    old.require('core/loader.js').abortAll();
    for (const end of old.endings ?? []) end();
    old.discarded = true;
    agent.realms.delete(old);
    if (agent.pointer?.document === old.document) agent.pointer = undefined;
    native.deactivateDocument(old.document);
    native.discardRealm(old.id);
    if (!this.parent) native.notePageLeft();
  }

  cancelNavigation() {
    this.pending?.abort();
    this.pending = null;
  }

  delayParent() {
    const { parent } = this;
    if (parent) this.releaseParent ??= parent.realm.require('browsing/lifecycle.js').delayLoad(parent.realm.document);
  }

  stopDelayingParent() {
    this.releaseParent?.();
    this.releaseParent = null;
  }

  /** Its document has finished loading. */
  loaded() {
    if (this.destroyed || this.pending) return;
    const release = this.releaseParent;
    this.releaseParent = null;
    if (this.container) this.parent.realm.require('events/event-target.js').fire(this.container, 'load');
    release?.();
  }

  destroy() {
    if (this.destroyed) return;
    this.destroyed = true;
    this.cancelNavigation();
    this.unload();
    this.stopDelayingParent();
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }

  /**
   * Null past the limits on frames.
   * @param {DomNode} container
   */
  addFrame(container) {
    if (this.lineage().length > MAX_FRAME_DEPTH) return refuse(`frames nested more than ${MAX_FRAME_DEPTH} deep`);
    if (this.tab.top.family().length > MAX_FRAMES) return refuse(`more than ${MAX_FRAMES} frames in a tab`);
    const child = new Navigable(this.tab, this, container);
    child.name = container.getAttribute('name') ?? '';
    this.children.push(child);
    child.showInitial(this.realm);
    return child;
  }
}

/**
 * Null past the limit on tabs.
 * @param {Profile} profile
 * @param {Navigable | null} opener
 */
function openTab(profile, opener) {
  const { tabs } = profile;
  if (tabs.length >= MAX_TABS) return refuse(`more than ${MAX_TABS} tabs`);
  const tab = new Tab(profile, opener);
  tabs.push(tab);
  native.emit({ tabOpened: { tab: tab.id } });
  tab.top.showInitial(opener?.realm);
  return tab;
}

/**
 * https://html.spec.whatwg.org/multipage/document-sequences.html#the-rules-for-choosing-a-navigable
 * @param {Navigable} from
 * @param {string} name
 * @param {boolean} noopener
 * @returns {Navigable | undefined}
 */
function choose(from, name, noopener) {
  const keyword = name.toLowerCase();
  if (keyword === '' || keyword === '_self') return from;
  if (keyword === '_parent') return from.parent ?? from;
  if (keyword === '_top') return from.tab.top;
  /** @type {Tab[]} */
  const tabs = from.tab.profile.tabs;
  const everywhere = [from, from.tab.top, ...(noopener ? [] : tabs.map((tab) => tab.top))].flatMap((root) =>
    root.family(),
  );
  const named = keyword === '_blank' ? undefined : everywhere.find((navigable) => navigable.name === name);
  if (named || from.sandboxes('allow-popups')) return named;
  const top = openTab(from.tab.profile, noopener ? null : from)?.top;
  if (top) Object.assign(top, { name: keyword === '_blank' ? '' : name, openedByScript: true });
  return top;
}

module.exports = { Navigable, Tab, choose, openTab };
