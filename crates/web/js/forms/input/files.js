// https://html.spec.whatwg.org/multipage/input.html#file-upload-state-(type=file)
const { filesOf, makeFileList } = require('../../file/file-list.js');
const { stateOf } = require('../state.js');
const { refreshValidity } = require('../validation/validate.js');

/** @param {DomNode} input */
const selectedFiles = (input) => (stateOf(input).files ??= makeFileList([]));

/**
 * @param {DomNode} input
 * @param {any} list
 */
function setFiles(input, list) {
  if (!filesOf(list)) throw new TypeError("Failed to convert value to 'FileList'.");
  stateOf(input).files = list;
  refreshValidity(input);
}

/** @param {DomNode} input */
function openChooser(input) {
  agent.fileChooser = input;
  native.emit({ fileChooser: { multiple: input.hasAttribute('multiple') } });
}

/**
 * Gives files to an input or, with null, to the one whose chooser is open. Returns false if there is none.
 * @param {DomNode | null} target
 * @param {any[]} files
 */
function chooseFiles(target, files) {
  const input = target ?? agent.fileChooser;
  agent.fileChooser = null;
  if (!input) return false;
  agent.realmOf(input).require('forms/input/files.js').deliverFiles(input, files);
  return true;
}

/**
 * Runs in the input's own realm, so that the page's `instanceof File` holds.
 * @param {DomNode} input
 * @param {any[]} files
 */
function deliverFiles(input, files) {
  const { bytesOf, makeFile } = require('../../file/blob.js');
  const chosen = input.hasAttribute('multiple') ? files : files.slice(0, 1);
  const copies = chosen.map((file) => makeFile(bytesOf(file) ?? new Uint8Array(), file.name, file.type));
  setFiles(input, makeFileList(copies));
  require('../change.js').fireInputAndChange(input);
}

module.exports = { chooseFiles, deliverFiles, openChooser, selectedFiles, setFiles };
