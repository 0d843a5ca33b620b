// https://tc39.es/ecma402/#listformat-objects
const { slot } = require('../core/idl.js');
const { resolveLocale, service } = require('./negotiation.js');
const { Options, WIDTHS } = require('./options.js');
const { textOf } = require('./parts.js');

/** @typedef {{ locale: string, type: string, style: string }} ListStyle */

/** @type {Slot<ListStyle>} */
const state = slot('Intl.ListFormat');
const END_OF_ITEM = '\uffff';

class ListFormat {
  /**
   * @param {any} [locales]
   * @param {any} [given]
   */
  constructor(locales = undefined, given = undefined) {
    const options = new Options('ListFormat', given);
    state.set(this, {
      locale: resolveLocale(locales).locale,
      type: options.string('type', ['conjunction', 'disjunction', 'unit'], 'conjunction'),
      style: options.string('style', WIDTHS, 'long'),
    });
  }

  /** @param {Iterable<string>} [list] */
  format(list) {
    const { locale, type, style } = state(this);
    return native.intlJoin(locale, type, style, strings(list));
  }

  /** @param {Iterable<string>} [list] */
  formatToParts(list) {
    return listParts(
      state(this),
      strings(list).map((value) => [{ type: 'element', value }]),
    );
  }

  resolvedOptions() {
    return { ...state(this) };
  }
}

/** @param {Iterable<any>} [list] */
function strings(list = []) {
  const items = [...list];
  const index = items.findIndex((item) => typeof item !== 'string');
  if (index >= 0) throw new TypeError(`Iterable yielded ${String(items[index])} which is not a string`);
  return items;
}

/**
 * @param {ListStyle} listStyle
 * @param {TextPart[][]} items
 */
function listParts({ locale, type, style }, items) {
  // The items themselves are joined because a conjunction may depend on the next word, as Spanish "y" does.
  const texts = items.map((item) => textOf(item).replaceAll(END_OF_ITEM, ''));
  const pieces = native
    .intlJoin(
      locale,
      type,
      style,
      texts.map((text) => text + END_OF_ITEM),
    )
    .split(END_OF_ITEM);
  return pieces.flatMap((piece, index) => {
    const value = piece.slice(0, piece.length - (texts[index]?.length ?? 0));
    return [...(value ? [{ type: 'literal', value }] : []), ...(items[index] ?? [])];
  });
}

module.exports = { ListFormat: service(ListFormat), listParts };
