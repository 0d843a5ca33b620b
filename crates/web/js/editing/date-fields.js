// Typing into date and time inputs, whose parts take digits one after another, in US order.
const { slot } = require('../core/idl.js');
const { listen } = require('../events/event-target.js');

/** @typedef {'year' | 'month' | 'day' | 'hour' | 'minute' | 'period'} Part */
/** @typedef {{ parts: Partial<Record<Part, number>>, index: number, typed: string, value: string }} Entry */

/** @type {Slot<Entry>} */
const entries = slot('DateFields');

/** @type {Map<string, Part[]>} */
const LAYOUTS = new Map([
  ['date', ['month', 'day', 'year']],
  ['month', ['month', 'year']],
  ['time', ['hour', 'minute', 'period']],
  ['datetime-local', ['month', 'day', 'year', 'hour', 'minute', 'period']],
]);
const RANGES = { year: [1, 275760], month: [1, 12], day: [1, 31], hour: [1, 12], minute: [0, 59], period: [0, 1] };

/**
 * @param {string} value
 * @returns {Entry['parts']}
 */
function parse(value) {
  const [date, time] = [/^(\d+)-(\d+)(?:-(\d+))?/.exec(value), /(\d+):(\d+)/.exec(value)];
  return {
    ...(date && { year: Number(date[1]), month: Number(date[2]), day: Number(date[3] ?? 1) }),
    ...(time && { hour: Number(time[1]) % 12 || 12, minute: Number(time[2]), period: Number(Number(time[1]) >= 12) }),
  };
}

/**
 * @param {Entry['parts']} parts
 * @param {Part[]} layout
 */
function serialize(parts, layout) {
  if (layout.some((part) => parts[part] === undefined)) return '';
  const { year, month, day, hour = 0, minute, period = 0 } = parts;
  /** @type {(number: number | undefined, width?: number) => string} */
  const pad = (number, width = 2) => String(number).padStart(width, '0');
  const date =
    layout.includes('year') && `${pad(year, 4)}-${pad(month)}${layout.includes('day') ? `-${pad(day)}` : ''}`;
  const time = layout.includes('hour') && `${pad((hour % 12) + 12 * period)}:${pad(minute)}`;
  return [date, time].filter(Boolean).join('T');
}

/** @param {DomNode} input */
function entryOf(input) {
  const value = native.controlValue(input);
  let entry = entries.peek(input);
  if (!entry) {
    const fresh = (entry = entries.set(input, { parts: parse(value), index: 0, typed: '', value }));
    listen(input, 'blur', () => Object.assign(fresh, { index: 0, typed: '' }));
  }
  if (entry.value !== value) Object.assign(entry, { parts: parse(value), value });
  return entry;
}

/**
 * @param {DomNode} input
 * @param {Part[]} layout
 * @param {Part} part
 * @param {number | undefined} number
 */
function setPart(input, layout, part, number) {
  if (input.readOnly) return;
  const entry = entryOf(input);
  entry.parts[part] = number;
  const value = serialize(entry.parts, layout);
  if (value !== entry.value) require('../forms/user.js').setValueAsUser(input, value);
  // An impossible date leaves the value empty and the parts as typed.
  if (native.controlValue(input) === '' || native.controlValue(input) === value)
    entry.value = native.controlValue(input);
}

/**
 * @param {DomNode} input
 * @param {string} character
 */
function onCharacter(input, character) {
  const layout = LAYOUTS.get(input.type);
  if (!layout) return;
  const entry = entryOf(input);
  const part = layout[entry.index];
  const advance = () => Object.assign(entry, { index: Math.min(entry.index + 1, layout.length - 1), typed: '' });
  if (part === 'period') {
    if (/^[ap]$/i.test(character)) setPart(input, layout, part, Number(/p/i.test(character)));
  } else if (part && /^\d$/.test(character)) {
    const [min, max] = part === 'year' && /^\d{4}-/.test(input.max) ? [1, 9999] : RANGES[part];
    const typed = (entry.typed += character);
    if (typed.length >= String(max).length || Number(typed) * 10 > max) advance();
    setPart(input, layout, part, Number(typed) < min ? undefined : Math.min(Number(typed), max));
  } else if (entry.typed) advance();
}

/**
 * Returns whether the key was taken by the input's parts.
 * @param {DomNode} input
 * @param {string} key
 * @param {boolean} shift
 */
function onKey(input, key, shift) {
  const layout = LAYOUTS.get(input.type);
  if (!layout || !/^(Tab|Arrow.*|Backspace|Delete)$/.test(key)) return false;
  const entry = entryOf(input);
  const part = layout[entry.index];
  entry.typed = '';
  if (key === 'Tab') {
    // The button that opens the picker is one more stop.
    const index = entry.index + (shift ? -1 : 1);
    if (index < 0 || index > layout.length) return false;
    entry.index = index;
  } else if (key === 'ArrowLeft') entry.index = Math.max(0, entry.index - 1);
  else if (key === 'ArrowRight') entry.index = Math.min(layout.length - 1, entry.index + 1);
  else if (part && key.startsWith('Arrow')) {
    const [[min, max], step] = [RANGES[part], key === 'ArrowUp' ? 1 : -1];
    const count = max - min + 1;
    const first = part === 'year' ? new Date().getFullYear() : step > 0 ? min : max;
    const number = entry.parts[part];
    setPart(input, layout, part, number === undefined ? first : min + ((number - min + step + count) % count));
  } else if (part) setPart(input, layout, part, undefined);
  return true;
}

module.exports = { onCharacter, onKey };
