// Finds the missing feature that an error comes from, by reading the expression that threw it.
const { sourcesAt } = require('../scripting/sources.js');
const { positionIn, stackOf } = require('./stack.js');

/** How much source is read around an error, and how far back a variable's value is looked for. */
const NEAR = 400;
const FAR = 20_000;

const READ_OF_NOTHING = /^cannot (?:read|set) property '(.*)' of (?:undefined|null)/;
const CALL_OF_NOTHING = /^not a (function|constructor)/;
const CLASS_OF_NOTHING = /^(parent class must be constructor|invalid 'instanceof' right operand)/;
const PARTS_OF_NOTHING = /^Cannot convert undefined or null to object/;

/**
 * @param {string} source
 * @param {{ line: number, column: number }} position
 */
function offsetIn(source, { line, column }) {
  let start = 0;
  for (let passed = 1; passed < line; passed++) if ((start = source.indexOf('\n', start) + 1) === 0) return undefined;
  return start + column - 1 <= source.length ? start + column - 1 : undefined;
}

/**
 * The chain of names that ends a text, with any `new` before it.
 * @param {string} text
 */
const lastChain = (text) => /(\bnew\s+)?[\w$.?]*$/.exec(text.trimEnd())[0];

/**
 * What may have been called. The interpreter places a call at its callee, or somewhere in its last argument.
 * @param {string} before The source up to that place.
 * @param {string} after
 */
function callees(before, after) {
  const word = /^[\w$.?]*/.exec(after)[0];
  const found = /^\s*\(/.test(after.slice(word.length)) || /\bnew\s+$/.test(before) ? [lastChain(before + word)] : [];
  for (let at = before.length - 1, depth = 0; at >= 0; at--) {
    if (')]}'.includes(before[at])) depth++;
    else if (depth > 0) depth -= Number('([{'.includes(before[at]));
    else if (before[at] === ';' || (before[at] === '{' && /[)>]\s*$/.test(before.slice(0, at)))) break;
    else if (before[at] === '(') {
      const callee = lastChain(before.slice(0, at));
      found.push(callee === 'new' ? `new ${before.slice(at)}${word}` : callee);
    }
  }
  return found;
}

/**
 * The expressions, one of which was undefined.
 * @param {string} message
 * @param {string} before
 * @param {string} after
 */
function suspects(message, before, after) {
  if (CALL_OF_NOTHING.test(message)) return callees(before, after);
  const statement = after.split(/[;\n]/, 1)[0];
  const property = READ_OF_NOTHING.exec(message)?.[1];
  if (property === undefined) return [statement];
  const text = lastChain(before) + statement;
  const at = text.indexOf(`.${property}`);
  return at < 0 ? [] : [lastChain(text.slice(0, at))];
}

/**
 * What was last assigned to an expression, if it is a plain variable.
 * @param {string} expression
 * @param {string} earlier
 */
function valueOf(expression, earlier) {
  const name = /^(?:new\s+)?([\w$]+)$/.exec(expression)?.[1];
  const assignments =
    name && earlier.matchAll(new RegExp(`(?<![\\w$.])${RegExp.escape(name)}\\s*=(?![=>])([^;,{]*)`, 'g'));
  return [...(assignments ?? [])].at(-1)?.[1] ?? '';
}

/**
 * Other globals, such as `navigation` and `toolbar`, are words that pages use for their own ends.
 * @param {string} name
 */
const isInterfaceName = (name) => /^[A-Z]/.test(name);

/**
 * @param {string} expression
 * @param {Map<string, number>} sought
 */
function missingNameIn(expression, sought) {
  const { MEMBERS, NAVIGATOR } = agent.realm.require('core/chromium-globals.js');
  for (const [chain] of expression.replaceAll('?.', '.').matchAll(/[\w$.]+/g)) {
    const [name, owner] = chain.split('.').reverse();
    if (owner === 'navigator' && NAVIGATOR.has(name)) return `navigator.${name}`;
    if (owner !== undefined && MEMBERS.has(name)) return name;
    if (sought.has(name) && (isInterfaceName(name) || [undefined, 'window', 'self', 'globalThis'].includes(owner)))
      return name;
  }
  return undefined;
}

/**
 * @param {Error} error
 * @param {Map<string, number>} sought The missing features that the page looked for, latest last, and in which task.
 * @param {number} task The task in which the error was thrown.
 * @returns {string | undefined}
 */
function missingFeatureBehind(error, sought, task) {
  const message = `${error.message}`;
  const justSought = [...sought.keys()].filter((name) => sought.get(name) === task && isInterfaceName(name));
  const words = message.split(/\W+/);
  const named = (error.name === 'ReferenceError' ? [...sought.keys()] : justSought).find((name) =>
    words.includes(name),
  );
  const ofNothing = [READ_OF_NOTHING, CALL_OF_NOTHING, CLASS_OF_NOTHING, PARTS_OF_NOTHING].some((form) =>
    form.test(message),
  );
  if (named || error.name !== 'TypeError' || !ofNothing) return named;

  const position = positionIn(stackOf(error));
  const sources = sourcesAt(position.url);
  // A class is rarely undefined by a page's own mistake, however it was passed around.
  let blameLatest = (sources.length === 0 && !message.endsWith('of null')) || CLASS_OF_NOTHING.test(message);
  for (const source of sources) {
    const at = offsetIn(source, position);
    if (at === undefined) continue;
    const back = (/** @type {number} */ length) => source.slice(Math.max(0, at - length), at);
    for (const expression of suspects(message, back(NEAR), source.slice(at, at + NEAR))) {
      const name = missingNameIn(expression, sought) ?? missingNameIn(valueOf(expression, back(FAR)), sought);
      if (name) return name;
      blameLatest ||= CALL_OF_NOTHING.test(message) && expression.startsWith('new ');
    }
  }
  return blameLatest ? justSought.at(-1) : undefined;
}

module.exports = { missingFeatureBehind };
