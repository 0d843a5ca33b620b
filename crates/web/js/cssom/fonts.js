// https://drafts.csswg.org/css-font-loading/. Faces are fetched when a page asks, but text is set in the bundled fonts.
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { EventTarget } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');

/** @type {Record<string, string>} */
const DESCRIPTORS = {
  family: '',
  style: 'normal',
  weight: 'normal',
  stretch: 'normal',
  unicodeRange: 'U+0-10FFFF',
  variant: 'normal',
  featureSettings: 'normal',
  display: 'auto',
};

/** @type {Slot<{ descriptors: Record<string, string>, source: any, status: string, outcome: PromiseWithResolvers<any> }>} */
const face = slot('FontFace');

/** @type {Slot<{ document: DomNode, added: Set<FontFace>, fromRules: Map<string, FontFace> }>} */
const state = slot('FontFaceSet');

/** @type {Slot<FontFaceSet>} */
const documentFonts = slot('DocumentFonts');

class FontFace {
  /**
   * @param {string} family
   * @param {string | ArrayBuffer | ArrayBufferView} source
   * @param {Record<string, string>} [descriptors]
   */
  constructor(family, source, descriptors = {}) {
    const outcome = Promise.withResolvers();
    outcome.promise.catch(() => {});
    face.set(this, { descriptors: { ...descriptors, family }, source, status: 'unloaded', outcome });
    if (typeof source !== 'string') finish(this, source.byteLength > 0);
  }

  get status() {
    return face(this).status;
  }

  get loaded() {
    return face(this).outcome.promise;
  }

  load() {
    const own = face(this);
    if (own.status === 'unloaded') {
      own.status = 'loading';
      const address = /url\(\s*(["']?)(.*?)\1\s*\)/.exec(own.source)?.[2];
      const url = address && require('../url/parse.js').resolve(address);
      const { loadWhole, succeeded } = require('../core/loader.js');
      const request = { url: url ?? '', destination: 'font', mode: 'cors', credentials: 'same-origin' };
      if (url) loadWhole(request, (response) => finish(this, succeeded(response)));
      else queueTask(() => finish(this, false));
    }
    return own.outcome.promise;
  }
}

for (const name in DESCRIPTORS) {
  Object.defineProperty(FontFace.prototype, name, {
    get() {
      return `${face(this).descriptors[name] ?? DESCRIPTORS[name]}`;
    },
    set(value) {
      face(this).descriptors[name] = `${value}`;
    },
    configurable: true,
  });
}

/**
 * @param {FontFace} font
 * @param {boolean} succeeded
 */
function finish(font, succeeded) {
  const own = face(font);
  own.status = succeeded ? 'loaded' : 'error';
  if (succeeded) own.outcome.resolve(font);
  else own.outcome.reject(domError('NetworkError', 'A network error occurred.'));
}

/** @param {string} family */
const unquoted = (family) => family.trim().replace(/^["']|["']$/g, '');

/** @param {string} rule */
function faceOfRule(rule) {
  const read = (/** @type {string} */ name) => require('./rules.js').descriptorIn(rule, name);
  const descriptors = { style: read('font-style') ?? 'normal', weight: read('font-weight') ?? 'normal' };
  return new FontFace(unquoted(read('font-family') ?? ''), read('src') ?? '', descriptors);
}

/** @param {FontFaceSet} set */
function facesOf(set) {
  const { document, added, fromRules } = state(set);
  const rules = native.fontFaceRules(document);
  for (const rule of rules) if (!fromRules.has(rule)) fromRules.set(rule, faceOfRule(rule));
  return new Set([...rules.map((rule) => /** @type {FontFace} */ (fromRules.get(rule))), ...added]);
}

/**
 * https://drafts.csswg.org/css-font-loading/#find-the-matching-font-faces
 * @param {FontFaceSet} set
 * @param {string} font
 */
function matchingFaces(set, font) {
  const families = native.declaredValue(`font: ${font}`, 'font-family');
  if (!families) throw domError('SyntaxError', `Could not resolve '${font}' as a font.`);
  const names = families.toLowerCase().split(',').map(unquoted);
  return [...facesOf(set)].filter((font) => names.includes(unquoted(face(font).descriptors.family).toLowerCase()));
}

/** @param {FontFaceSet} set */
const loadingFaces = (set) =>
  [...state(set).fromRules.values(), ...state(set).added].filter((font) => font.status === 'loading');

class FontFaceSet extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get ready() {
    return Promise.allSettled(loadingFaces(this).map((font) => font.loaded)).then(() => this);
  }

  get status() {
    return loadingFaces(this).length > 0 ? 'loading' : 'loaded';
  }

  get size() {
    return facesOf(this).size;
  }

  /** @param {FontFace} font */
  add(font) {
    face(font);
    state(this).added.add(font);
    return this;
  }

  /** @param {FontFace} font */
  delete(font) {
    return state(this).added.delete(font);
  }

  clear() {
    state(this).added.clear();
  }

  /** @param {FontFace} font */
  has(font) {
    return facesOf(this).has(font);
  }

  /**
   * No text waits for a face here, so only one that is being fetched counts as missing.
   * @param {string} font
   */
  check(font) {
    return matchingFaces(this, font).every(({ status }) => status !== 'loading');
  }

  /** @param {string} font */
  async load(font) {
    return Promise.all(matchingFaces(this, font).map((match) => match.load()));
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
  state.set(set, { document, added: new Set(), fromRules: new Map() });
  return documentFonts.set(document, set);
}

expose({ FontFace, FontFaceSet });
module.exports = { fontsOf };
