// https://drafts.csswg.org/css-font-loading/#FontFaceSet-interface
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { Event, defineEvent } = require('../events/event.js');
const { EventTarget, fire, listen } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { describeFace, faceOfRule, faceState, loadFace } = require('./font-face.js');

/**
 * @typedef {InstanceType<typeof import('./font-face.js').FontFace>} FontFace
 * @typedef {object} SetState
 * @property {DomNode} document
 * @property {Map<string, FontFace>} fromRules
 * @property {Set<FontFace>} added
 * @property {FontFace[]} inLayout The faces as layout has them listed.
 * @property {Set<FontFace>} batch The faces that have started to load since the set was last idle.
 * @property {PromiseWithResolvers<FontFaceSet>} ready
 * @property {boolean} isReady
 * @property {boolean} isAwaited Until the page asks for `ready`, no layout is made for its sake.
 * @property {(font: FontFace) => void} watcher
 */

/** @type {Slot<SetState>} */
const state = slot('FontFaceSet');

/** @type {Slot<FontFaceSet>} */
const documentFonts = slot('DocumentFonts');

const FontFaceSetLoadEvent = defineEvent('FontFaceSetLoadEvent', Event, { fontfaces: Object.freeze([]) });

/** @type {(status: string) => (font: FontFace) => boolean} */
const hasStatus = (status) => (font) => faceState(font).status === status;

/** @param {FontFaceSet} set */
function tellLayout(set) {
  const own = state(set);
  own.inLayout = [...own.fromRules.values(), ...own.added].filter((font) => faceState(font).status !== 'error');
  native.setFontFaces(own.document, own.inLayout.map(describeFace));
}

/**
 * Brings the faces of the document's `@font-face` rules up to date.
 * @param {DomNode} document
 */
function followRules(document) {
  const set = fontsOf(document);
  const own = state(set);
  const known = own.fromRules;
  own.fromRules = new Map();
  for (const [rule, addresses] of native.fontFaceRules(document)) {
    const font = known.get(rule) ?? faceOfRule(rule, addresses);
    faceState(font).watchers.add(own.watcher);
    own.fromRules.set(rule, font);
  }
  tellLayout(set);
}

/**
 * @param {DomNode} document
 * @param {string} places In JSON: of the faces that text needs, in layout's list.
 */
function loadWanted(document, places) {
  const { inLayout } = state(fontsOf(document));
  for (const place of JSON.parse(places)) loadFace(inLayout[place]);
}

/**
 * @param {FontFaceSet} set
 * @param {FontFace} font
 */
function noteChange(set, font) {
  const own = state(set);
  if (faceState(font).status !== 'loading') {
    tellLayout(set);
    return queueTask(() => settle(set));
  }
  if (own.batch.size === 0) queueTask(() => fire(set, 'loading', {}, 'FontFaceSetLoadEvent'));
  if (own.isReady) Object.assign(own, { isReady: false, ready: Promise.withResolvers() });
  own.batch.add(font);
}

/**
 * https://drafts.csswg.org/css-font-loading/#switch-the-fontfaceset-to-loaded
 * @param {FontFaceSet} set
 */
function settle(set) {
  const own = state(set);
  if (own.isReady || isLoading(set)) return;
  const ended = [...own.batch];
  own.batch.clear();
  if (ended.length > 0) {
    const failed = ended.filter(hasStatus('error'));
    fire(set, 'loadingdone', { fontfaces: ended.filter(hasStatus('loaded')) }, 'FontFaceSetLoadEvent');
    if (failed.length > 0) fire(set, 'loadingerror', { fontfaces: failed }, 'FontFaceSetLoadEvent');
  }
  if (!own.isAwaited || own.document.readyState !== 'complete') return;
  native.useFonts(own.document);
  if (own.batch.size > 0) return;
  own.isReady = true;
  own.ready.resolve(set);
}

/** @param {FontFaceSet} set */
const isLoading = (set) => [...state(set).batch].some(hasStatus('loading'));

/** @param {FontFaceSet} set */
function facesOf(set) {
  const own = state(set);
  native.followFontFaceRules(own.document);
  return new Set([...own.fromRules.values(), ...own.added]);
}

/**
 * https://drafts.csswg.org/css-font-loading/#find-the-matching-font-faces
 * @param {FontFaceSet} set
 * @param {string} font
 * @param {string} text
 */
function matchingFaces(set, font, text) {
  if (!native.declaredValue(`font: ${font}`, 'font-family')) {
    throw domError('SyntaxError', `Could not resolve '${font}' as a font.`);
  }
  const own = state(set);
  native.followFontFaceRules(own.document);
  return native.matchingFontFaces(own.document, font, text).map((place) => own.inLayout[place]);
}

class FontFaceSet extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get ready() {
    const own = state(this);
    if (own.isReady) native.useFonts(own.document);
    else queueTask(() => settle(this));
    if (!own.isAwaited) listen(realm.global, 'load', () => queueTask(() => settle(this)));
    own.isAwaited = true;
    return own.ready.promise;
  }

  get status() {
    return state(this).batch.size > 0 ? 'loading' : 'loaded';
  }

  get size() {
    return facesOf(this).size;
  }

  /** @param {FontFace} font */
  add(font) {
    const own = state(this);
    faceState(font).watchers.add(own.watcher);
    if (![...own.fromRules.values()].includes(font)) own.added.add(font);
    if (faceState(font).status === 'loading') noteChange(this, font);
    tellLayout(this);
    return this;
  }

  /** @param {FontFace} font */
  delete(font) {
    const wasAdded = state(this).added.delete(font);
    tellLayout(this);
    return wasAdded;
  }

  clear() {
    state(this).added.clear();
    tellLayout(this);
  }

  /** @param {FontFace} font */
  has(font) {
    return facesOf(this).has(font);
  }

  /** @param {string} font */
  check(font, text = ' ') {
    return matchingFaces(this, font, text).every(hasStatus('loaded'));
  }

  /** @param {string} font */
  async load(font, text = ' ') {
    return Promise.all(matchingFaces(this, font, text).map(loadFace));
  }

  /**
   * @param {(value: FontFace, key: FontFace, set: FontFaceSet) => void} callback
   * @param {any} [thisArg]
   */
  forEach(callback, thisArg = undefined) {
    for (const font of facesOf(this)) callback.call(thisArg, font, font, this);
  }

  entries() {
    return facesOf(this).entries();
  }

  keys() {
    return facesOf(this).keys();
  }

  values() {
    return facesOf(this).values();
  }

  [Symbol.iterator]() {
    return facesOf(this).values();
  }
}
eventHandlers(FontFaceSet, ['loading', 'loadingdone', 'loadingerror']);

/** @param {DomNode} document */
function fontsOf(document) {
  const known = documentFonts.peek(document);
  if (known) return known;
  /** @type {any} */
  const set = Reflect.construct(EventTarget, [], FontFaceSet);
  state.set(set, {
    document,
    fromRules: new Map(),
    added: new Set(),
    inLayout: [],
    batch: new Set(),
    ready: Promise.withResolvers(),
    isReady: false,
    isAwaited: false,
    watcher: (font) => noteChange(set, font),
  });
  return documentFonts.set(document, set);
}

expose({ FontFaceSet, FontFaceSetLoadEvent });
module.exports = { followRules, fontsOf, loadWanted };
