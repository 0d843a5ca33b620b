// What differs between the types of <input>.
// https://html.spec.whatwg.org/multipage/input.html#input-type-attr-summary

/** The types that are one line of free text, with a selection that script can read. */
const SELECTABLE = ['text', 'search', 'tel', 'url', 'password'];
/** The types to which `pattern` and the length limits apply. */
const TEXTUAL = [...SELECTABLE, 'email'];
/** The types that a person types into. */
const TYPED = [...TEXTUAL, 'number'];
const TEMPORAL = ['date', 'month', 'week', 'time', 'datetime-local'];
const BUTTONS = ['submit', 'image', 'reset', 'button'];

/**
 * The type of an input, or the name of any other element.
 * @param {DomNode} control
 * @returns {string}
 */
const kindOf = (control) => native.inputType(control) ?? control.localName;

/**
 * https://html.spec.whatwg.org/multipage/input.html#dom-input-value
 * @param {string} type
 */
function valueMode(type) {
  if (type === 'checkbox' || type === 'radio') return 'default/on';
  if (type === 'file') return 'filename';
  return type === 'hidden' || BUTTONS.includes(type) ? 'default' : 'value';
}

/** @param {string} text */
const stripNewlines = (text) => text.replace(/[\r\n]/g, '');

/** @param {string} text */
const trim = (text) => text.replace(/^[\t\n\f\r ]+|[\t\n\f\r ]+$/g, '');

/**
 * https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm
 * @param {DomNode} control An input or a textarea.
 * @param {string} text
 */
function sanitize(control, text) {
  const kind = kindOf(control);
  switch (kind) {
    case 'textarea':
      return text.replace(/\r\n?/g, '\n');
    case 'url':
      return trim(stripNewlines(text));
    case 'email':
      return control.hasAttribute('multiple')
        ? stripNewlines(text).split(',').map(trim).join(',')
        : trim(stripNewlines(text));
    case 'color':
      return sanitizeColor(text);
    case 'range':
      return require('./numeric.js').sliderValue(control, text);
    default:
      if (kind !== 'number' && !TEMPORAL.includes(kind)) return stripNewlines(text);
      return text && sanitizeNumeric(kind, text);
  }
}

/** @param {string} text */
function sanitizeColor(text) {
  const [red, green, blue] = native.parseColorBytes(text) ?? [0, 0, 0];
  return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0')}`;
}

/**
 * @param {string} type
 * @param {string} text
 */
function sanitizeNumeric(type, text) {
  const numeric = require('./numeric.js').NUMERIC_TYPES[type];
  const number = numeric?.parse(text) ?? null;
  if (!numeric || number === null) return '';
  return type === 'datetime-local' ? numeric.format(number) : text;
}

module.exports = { BUTTONS, SELECTABLE, TEMPORAL, TEXTUAL, TYPED, kindOf, sanitize, valueMode };
