// https://w3c.github.io/FileAPI/#APIASynch
const { constants, domError, expose, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { bytesOf } = require('./blob.js');

const EMPTY = 0;
const LOADING = 1;
const DONE = 2;

/**
 * `read` stands for the read in progress, whose tasks do nothing once it is replaced.
 * @type {Slot<{ readyState: number, result: any, error: any, read: { total: number } | null }>}
 */
const state = slot('FileReader');

class FileReader extends EventTarget {
  constructor() {
    super();
    state.set(this, { readyState: EMPTY, result: null, error: null, read: null });
  }

  get readyState() {
    return state(this).readyState;
  }

  get result() {
    return state(this).result;
  }

  get error() {
    return state(this).error;
  }

  /** @param {any} blob */
  readAsArrayBuffer(blob) {
    startRead(this, 'readAsArrayBuffer', blob, (bytes) => new Uint8Array(bytes).buffer);
  }

  /** @param {any} blob */
  readAsBinaryString(blob) {
    startRead(this, 'readAsBinaryString', blob, (bytes) => native.atob(native.toBase64(bytes)));
  }

  /** @param {any} blob */
  readAsText(blob, encoding = '') {
    startRead(this, 'readAsText', blob, (bytes) => {
      const charset = /charset="?([^";]+)/.exec(blob.type)?.[1] ?? '';
      return native.decode(bytes, native.encodingName(`${encoding}`) ?? native.encodingName(charset) ?? 'utf-8');
    });
  }

  /** @param {any} blob */
  readAsDataURL(blob) {
    startRead(this, 'readAsDataURL', blob, (bytes) => {
      return `data:${blob.type || 'application/octet-stream'};base64,${native.toBase64(bytes)}`;
    });
  }

  abort() {
    const reader = state(this);
    const { read } = reader;
    if (!read) return;
    const error = domError('AbortError', 'An ongoing operation was aborted, typically with a call to abort().');
    Object.assign(reader, { readyState: DONE, result: null, error, read: null });
    finish(this, 'abort', 0, read.total);
  }
}

/**
 * https://w3c.github.io/FileAPI/#readOperation
 * @param {FileReader} target
 * @param {string} method
 * @param {any} blob
 * @param {(bytes: Uint8Array) => any} convert
 */
function startRead(target, method, blob, convert) {
  const reader = state(target);
  const bytes = bytesOf(blob);
  const context = `Failed to execute '${method}' on 'FileReader'`;
  if (!bytes) throw new TypeError(`${context}: parameter 1 is not of type 'Blob'.`);
  if (reader.read) throw domError('InvalidStateError', `${context}: The object is already busy reading Blobs.`);

  const total = bytes.length;
  const read = { total };
  Object.assign(reader, { readyState: LOADING, result: null, error: null, read });
  /** @param {() => void} step */
  const later = (step) => queueTask(() => reader.read === read && step());
  later(() => progress(target, 'loadstart', 0, total));
  if (total > 0) later(() => progress(target, 'progress', total, total));
  later(() => {
    Object.assign(reader, { readyState: DONE, result: convert(bytes), read: null });
    finish(target, 'load', total, total);
  });
}

/**
 * @param {FileReader} target
 * @param {string} type
 * @param {number} loaded
 * @param {number} total
 */
function progress(target, type, loaded, total) {
  fire(target, type, { lengthComputable: true, loaded, total }, 'ProgressEvent');
}

/** @type {typeof progress} */
function finish(target, type, loaded, total) {
  progress(target, type, loaded, total);
  // A listener may have started another read.
  if (!state(target).read) progress(target, 'loadend', loaded, total);
}

constants(FileReader, { EMPTY, LOADING, DONE });
eventHandlers(FileReader, ['loadstart', 'progress', 'load', 'abort', 'error', 'loadend']);
expose({ FileReader });
module.exports = { FileReader };
