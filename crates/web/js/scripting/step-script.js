// The script of an `Evaluate` step: an expression, statements, a function to call, or the body of an async function.
const { noteFailure } = require('../core/unsupported.js');

const MAX_RESULT = 1 << 20;
const { stringify } = JSON;

/** @type {'pending' | { gave: string | null } | { threw: string } | { unusable: string }} */
let outcome = 'pending';

/** @param {string} source */
const evaluate = (source) => native.evaluate(source, 'evaluate');

/**
 * Runs none of it.
 * @param {string} program
 * @returns {unknown} Its syntax error, or null.
 */
function flawOf(program) {
  try {
    return evaluate(`throw null;${program}`);
  } catch (error) {
    return error;
  }
}

/** @param {unknown} error */
function describe(error) {
  try {
    return `${error}`.slice(0, MAX_RESULT);
  } catch {
    return 'a value that has no text';
  }
}

/** @param {unknown} value */
function asOutcome(value) {
  try {
    const text = typeof value === 'string' ? value : (stringify(value) ?? null);
    if (text?.length > MAX_RESULT) return { unusable: `its result is over the limit of ${MAX_RESULT} characters` };
    return { gave: text?.toWellFormed() ?? null };
  } catch (error) {
    return { unusable: `its result is not JSON: ${describe(error)}` };
  }
}

/** @param {string} program */
async function finish(program) {
  try {
    const value = await evaluate(program);
    outcome = asOutcome(typeof value === 'function' ? await value() : value);
  } catch (error) {
    noteFailure(error, native.taskNumber());
    outcome = { threw: describe(error).toWellFormed() };
  }
}

/** @param {string} source */
function start(source) {
  // In a block, a later step may declare the same names again.
  const readings = [
    `(async () => (${source.trimEnd().replace(/;$/, '')}\n))()`,
    `{${source}\n}`,
    `(async () => {${source}\n})()`,
  ];
  const program = readings.find((reading) => flawOf(reading) === null);
  outcome = program ? 'pending' : { unusable: describe(flawOf(readings.at(-1))) };
  if (program) finish(program);
}

const state = () =>
  outcome === 'pending' && realm.discarded ? { unusable: 'the page was left before its promise settled' } : outcome;

module.exports = { start, state };
