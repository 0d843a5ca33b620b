// https://drafts.csswg.org/css-font-loading/#fontface-interface
const { domError, expose, slot } = require('../core/idl.js');

/**
 * @typedef {object} FaceState
 * @property {Record<string, string>} descriptors
 * @property {string[]} addresses Those not yet tried.
 * @property {string} status
 * @property {number | null} file Layout's number for the font, once it has loaded.
 * @property {PromiseWithResolvers<FontFace>} outcome
 * @property {Set<(font: FontFace) => void>} watchers Told of every change.
 */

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

/** @type {Slot<FaceState>} */
const faceState = slot('FontFace');

class FontFace {
  /**
   * @param {string} family
   * @param {string | BufferSource} source
   * @param {Record<string, string>} [descriptors]
   */
  constructor(family, source, descriptors = {}) {
    if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
      initialize(this, { ...descriptors, family }, []);
      finish(this, native.addFontFile(source), 'SyntaxError', 'Invalid font data in ArrayBuffer.');
      return;
    }
    const addresses = native.fontAddresses(realm.document, `${source}`);
    initialize(this, { ...descriptors, family }, addresses ?? []);
    if (!addresses) finish(this, null, 'SyntaxError', `The source provided ('${source}') could not be parsed.`);
  }

  get status() {
    return faceState(this).status;
  }

  get loaded() {
    return faceState(this).outcome.promise;
  }

  load() {
    return loadFace(this);
  }
}

for (const name in DESCRIPTORS) {
  Object.defineProperty(FontFace.prototype, name, {
    get() {
      return descriptor(this, name);
    },
    set(value) {
      faceState(this).descriptors[name] = `${value}`;
      announce(this);
    },
    configurable: true,
  });
}

/** @type {(font: FontFace, name: string) => string} */
const descriptor = (font, name) => `${faceState(font).descriptors[name] ?? DESCRIPTORS[name]}`;

/** @param {FontFace} font */
const announce = (font) => faceState(font).watchers.forEach((watcher) => watcher(font));

/** @param {string} family */
const unquoted = (family) => family.trim().replace(/^["']|["']$/g, '');

/**
 * @param {FontFace} font
 * @param {Record<string, any>} descriptors
 * @param {string[]} addresses
 */
function initialize(font, descriptors, addresses) {
  /** @type {PromiseWithResolvers<FontFace>} */
  const outcome = Promise.withResolvers();
  outcome.promise.catch(() => {});
  faceState.set(font, { descriptors, addresses, status: 'unloaded', file: null, outcome, watchers: new Set() });
  return font;
}

/**
 * @param {string} rule The text of an `@font-face` rule.
 * @param {string[]} addresses
 */
function faceOfRule(rule, addresses) {
  /** @type {Record<string, string>} */
  const found = {};
  for (const [, name, value] of rule.matchAll(/[{;] (font-[a-z-]+|unicode-range): ([^;]*)/g)) found[name] = value;
  const descriptors = {
    family: unquoted(found['font-family'] ?? ''),
    style: found['font-style'],
    weight: found['font-weight'],
    display: found['font-display'],
    unicodeRange: found['unicode-range'],
  };
  return initialize(Object.create(FontFace.prototype), descriptors, addresses);
}

/** @param {FontFace} font */
function loadFace(font) {
  const own = faceState(font);
  if (own.status === 'unloaded') {
    own.status = 'loading';
    announce(font);
    tryNextAddress(font);
  }
  return own.outcome.promise;
}

/** @param {FontFace} font */
function tryNextAddress(font) {
  const url = faceState(font).addresses.shift();
  if (!url) return finish(font, null, 'NetworkError', 'A network error occurred.');
  const { loadSync, loadWhole, succeeded } = require('../core/loader.js');
  /** @param {any} response */
  const read = (response) => {
    const file = succeeded(response) ? native.addFontFile(response.body) : null;
    if (file === null) tryNextAddress(font);
    else finish(font, file);
  };
  const request = { url, destination: 'font', mode: 'cors', credentials: 'same-origin' };
  if (url.startsWith('data:')) read(loadSync(request));
  else loadWhole(request, read);
}

/**
 * @param {FontFace} font
 * @param {number | null} file Null for a failure, which the other two describe.
 */
function finish(font, file, errorName = '', message = '') {
  const own = faceState(font);
  own.file = file;
  own.status = file === null ? 'error' : 'loaded';
  if (file === null) own.outcome.reject(domError(errorName, message));
  else own.outcome.resolve(font);
  announce(font);
}

/**
 * What layout needs to know of a face.
 * @param {FontFace} font
 */
function describeFace(font) {
  const weights = descriptor(font, 'weight')
    .split(' ')
    .map((weight) => (weight === 'bold' ? 700 : Number(weight) || 400));
  const ranges = [...descriptor(font, 'unicodeRange').matchAll(/U\+([\da-f?]{1,6})(?:-([\da-f]{1,6}))?/gi)];
  return {
    family: unquoted(descriptor(font, 'family')),
    weights: [Math.min(...weights), Math.max(...weights)],
    italic: /^(italic|oblique(?! 0deg))/.test(descriptor(font, 'style')),
    ranges: ranges.map(([, first, last]) => [
      parseInt(first.replaceAll('?', '0'), 16),
      parseInt(last ?? first.replaceAll('?', 'f'), 16),
    ]),
    file: faceState(font).file,
  };
}

expose({ FontFace });
module.exports = { FontFace, describeFace, faceOfRule, faceState, loadFace };
