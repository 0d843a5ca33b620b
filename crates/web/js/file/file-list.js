// https://w3c.github.io/FileAPI/#filelist-section
const { expose, illegal, slot } = require('../core/idl.js');

/** @type {Slot<{ files: any[] }>} */
const state = slot('FileList');

class FileList {
  constructor() {
    illegal();
  }

  get length() {
    return state(this).files.length;
  }

  /** @param {number} index */
  item(index) {
    return state(this).files[index >>> 0] ?? null;
  }
}

Object.defineProperty(FileList.prototype, Symbol.iterator, {
  value: Array.prototype.values,
  writable: true,
  configurable: true,
});

/**
 * Changes a list in place, as clearing a file input or adding to a `DataTransfer` does.
 * @param {any} list
 * @param {any[]} files
 */
function replaceFiles(list, files) {
  state(list).files.forEach((_, index) => delete list[index]);
  state(list).files = [...files];
  files.forEach((value, index) => Object.defineProperty(list, index, { value, enumerable: true, configurable: true }));
}

/**
 * @param {any[]} files
 * @returns {FileList}
 */
function makeFileList(files) {
  const list = Object.create(FileList.prototype);
  state.set(list, { files: [] });
  replaceFiles(list, files);
  return list;
}

/**
 * The files of a list; undefined for anything else.
 * @param {any} value
 */
const filesOf = (value) => state.peek(value)?.files;

expose({ FileList });
module.exports = { FileList, filesOf, makeFileList, replaceFiles };
