// https://tc39.es/ecma402/#segmenter-objects
const { slot } = require('../core/idl.js');
const { resolveLocale, service } = require('./negotiation.js');
const { Options } = require('./options.js');

/** @type {Slot<{ locale: string, granularity: string }>} */
const state = slot('Intl.Segmenter');
/** @type {Slot<{ input: string, words: boolean, ends: [number, boolean][] }>} */
const segmentsState = slot('Intl.Segments');

class Segmenter {
  /**
   * @param {any} [locales]
   * @param {any} [options]
   */
  constructor(locales = undefined, options = undefined) {
    state.set(this, {
      locale: resolveLocale(locales).locale,
      granularity: new Options('Segmenter', options).string(
        'granularity',
        ['grapheme', 'word', 'sentence'],
        'grapheme',
      ),
    });
  }

  /** @param {any} text */
  segment(text) {
    const { granularity } = state(this);
    const input = `${text}`;
    const segments = new Segments();
    segmentsState.set(segments, { input, words: granularity === 'word', ends: native.intlSegment(input, granularity) });
    return segments;
  }

  resolvedOptions() {
    return { ...state(this) };
  }
}

class Segments {
  /** @param {any} index */
  containing(index) {
    const offset = Math.trunc(Number(index)) || 0;
    const position = segmentsState(this).ends.findIndex(([end]) => offset < end);
    return offset < 0 || position < 0 ? undefined : segmentAt(this, position);
  }

  *[Symbol.iterator]() {
    for (const position of segmentsState(this).ends.keys()) yield segmentAt(this, position);
  }
}

/**
 * @param {Segments} segments
 * @param {number} position
 */
function segmentAt(segments, position) {
  const { input, words, ends } = segmentsState(segments);
  const index = ends[position - 1]?.[0] ?? 0;
  const [end, isWordLike] = ends[position];
  return { segment: input.slice(index, end), index, input, ...(words && { isWordLike }) };
}

module.exports = { Segmenter: service(Segmenter) };
