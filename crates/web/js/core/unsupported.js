// Tells a page that needs a missing feature from one that only asks whether it is there. It needed it if an error
// that it let out, or logged, comes from using what Chromium has and this engine lacks.
const { stackOf } = require('./stack.js');

/** @type {Map<string, number>} The missing features that the page looked for, latest last, and in which task. */
const sought = new Map();

/** @type {Set<string>} */
const probed = new Set();

/** @param {string} name Something missing, to tell `surefoot doctor` of. */
function noteProbe(name) {
  if (!realm.setup.diagnose || probed.has(name)) return;
  probed.add(name);
  native.emit({ probed: { name, stack: stackOf(new Error()) } });
}

/** @param {string} name Something that the page asked for, and that Chromium would have given. */
function noteSought(name) {
  noteProbe(name);
  sought.delete(name);
  sought.set(name, native.taskNumber());
}

/** @param {string} name A global that the page looked for and did not find. */
function noteMissingGlobal(name) {
  if (agent.realm.require('core/chromium-globals.js').GLOBALS.has(name)) noteSought(name);
}

/**
 * @param {string} feature
 * @param {Error} error
 */
const noteNeed = (feature, error) => native.emit({ unsupported: { feature, stack: stackOf(error) } });

/** @type {WeakMap<Error, string>} */
const refusals = new WeakMap();

/**
 * An error to throw in place of a feature. A page that catches it has only asked.
 * @param {string} feature
 */
function lacking(feature) {
  const error = new TypeError(`This browser has no ${feature}.`);
  refusals.set(error, feature);
  return error;
}

/**
 * @param {any} error
 * @param {number} task The task in which it was thrown.
 */
function noteFailure(error, task) {
  if (!Error.isError(error)) return;
  const feature = refusals.get(error) ?? require('./blame.js').missingFeatureBehind(error, sought, task);
  if (feature) noteNeed(feature, error);
}

module.exports = { lacking, noteFailure, noteMissingGlobal, noteNeed, noteProbe, noteSought };
