// Tells a page that needs a missing feature from one that only asks whether it is there. It needed it if it read a
// name that Chromium has and this engine lacks, and in the same task hit the kind of error that a missing name causes.

/** @type {{ task: number, names: string[] }} */
let read = { task: -1, names: [] };

/** @param {string} name A global that the page looked for and did not find. */
function noteMissingGlobal(name) {
  if (!agent.realm.require('core/chromium-globals.js').has(name)) return;
  const task = native.taskNumber();
  if (read.task !== task) read = { task, names: [] };
  read.names = [...read.names.filter((other) => other !== name), name];
}

/**
 * @param {any} error
 * @param {number} task The task in which it was thrown.
 */
function noteFailure(error, task) {
  if (read.task !== task || !Error.isError(error)) return;
  const named = read.names.find((name) => error.message.split(/\W+/).includes(name));
  const feature = named ?? (error.name === 'TypeError' ? read.names.at(-1) : undefined);
  if (feature) native.emit({ unsupported: { feature, stack: `${error.stack}` } });
}

module.exports = { noteFailure, noteMissingGlobal };
