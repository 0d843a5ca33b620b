// https://console.spec.whatwg.org/
const { globals } = require('../core/idl.js');
const { inspect } = require('../core/inspect.js');
const { now } = require('../core/loop.js');
const { stackOf } = require('../core/stack.js');
const { noteFailure } = require('../core/unsupported.js');

const MAX_CHARACTERS = 8000;

/** @param {any} value */
const shown = (value) => (Error.isError(value) ? `${inspect(value)}\n${stackOf(value)}` : inspect(value));

/**
 * @param {string} level
 * @param {any[]} values
 */
function print(level, values) {
  // Frameworks catch what a component throws and log it, so a logged error counts as a thrown one.
  for (const value of values) noteFailure(value, native.taskNumber());
  const rest = values.slice(1);
  const fill = (/** @type {string} */ specifier) =>
    rest.length === 0 ? specifier : specifier === '%c' ? (rest.shift(), '') : shown(rest.shift());
  const first =
    typeof values[0] === 'string' ? values[0].replace(/%[sdifoOc]/g, fill) : shown(values.length > 0 ? values[0] : '');
  native.emit({
    console: { level, text: [first, ...rest.map(shown)].join(' ').slice(0, MAX_CHARACTERS).toWellFormed() },
  });
}

/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} */
const starts = new Map();

/** @type {Record<string | symbol, any>} */
const console = {
  assert(/** @type {any} */ holds, /** @type {any[]} */ ...values) {
    if (!holds) print('error', ['Assertion failed:', ...values]);
  },
  count: (label = 'default') =>
    print('count', [`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`]),
  countReset(label = 'default') {
    counts.delete(label);
  },
  time(label = 'default') {
    starts.set(label, now());
  },
  timeLog: (label = 'default') => print('time', [`${label}: ${now() - starts.get(label)} ms`]),
  timeEnd(label = 'default') {
    console.timeLog(label);
    starts.delete(label);
  },
  [Symbol.toStringTag]: 'console',
};
for (const level of [
  'log',
  'info',
  'warn',
  'error',
  'debug',
  'trace',
  'dir',
  'dirxml',
  'table',
  'group',
  'groupCollapsed',
]) {
  console[level] = (/** @type {any[]} */ ...values) => print(level, values);
}
// These only arrange what developer tools show.
for (const name of ['clear', 'groupEnd', 'profile', 'profileEnd', 'timeStamp']) console[name] = () => {};

globals({ console });
