// Lists of typed pieces of text, which every formatter builds and `format` joins.
const { remembered } = require('./options.js');

const piecesOf = remembered((/** @type {string} */ pattern) => pattern.split(/(\{\d\})/).filter(Boolean));

/** @param {TextPart[]} parts */
function textOf(parts) {
  let text = '';
  for (const { value } of parts) text += value;
  return text;
}

/**
 * Fills the placeholders `{0}` and `{1}`. The pattern's own text gets the given type, except for spaces at its ends.
 * @param {string} pattern
 * @param {TextPart[][]} values
 * @returns {TextPart[]}
 */
function fill(pattern, values, type = 'literal') {
  const parts = [];
  for (const piece of piecesOf(pattern)) {
    if (piece[0] === '{') parts.push(...values[Number(piece[1])]);
    else parts.push(...(type === 'literal' ? [{ type, value: piece }] : padded(type, piece)));
  }
  return parts;
}

/**
 * @param {string} type
 * @param {string} text
 */
function padded(type, text) {
  const pieces = /^([\s\u200e\u200f\u061c]*)(.*?)([\s\u200e\u200f\u061c]*)$/.exec(text)?.slice(1) ?? [];
  return pieces.map((value, index) => ({ type: index === 1 ? type : 'literal', value })).filter(({ value }) => value);
}

/**
 * @param {TextPart[]} parts
 * @param {string} source
 */
const sourced = (parts, source) => parts.map((part) => ({ ...part, source: part.source ?? source }));

/**
 * The form for a number as it is shown.
 * @param {string} locale
 * @param {PluralForms} forms
 * @param {string} number
 */
const pluralForm = (locale, forms, number) =>
  (number === '1' ? forms[1] : undefined) ?? forms[native.intlPlural(locale, false, number) ?? 'other'] ?? forms.other;

module.exports = { fill, padded, pluralForm, sourced, textOf };
