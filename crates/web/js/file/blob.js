// https://w3c.github.io/FileAPI/#blob-section
const { builtin, expose, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { concatenate, viewOf } = require('../encoding/bytes.js');

/** @type {Slot<{ bytes: Uint8Array, type: string }>} */
const blobState = slot('Blob');
/** @type {Slot<{ name: string, lastModified: number }>} */
const fileState = slot('File');

class Blob {
  /**
   * @param {Iterable<any>} [parts]
   * @param {{ type?: string, endings?: string } | null} [options]
   */
  constructor(parts = [], options = undefined) {
    if (typeof parts !== 'object' || typeof parts?.[Symbol.iterator] !== 'function') {
      throw new TypeError("Failed to construct 'Blob': The provided value cannot be converted to a sequence.");
    }
    const nativeEndings = options?.endings === 'native';
    const chunks = Array.from(parts, (part) => bytesOfPart(part, nativeEndings));
    blobState.set(this, { bytes: concatenate(chunks), type: normalizeType(options?.type) });
  }

  get size() {
    return blobState(this).bytes.length;
  }

  get type() {
    return blobState(this).type;
  }

  /** @param {number} [end] */
  slice(start = 0, end = undefined, contentType = '') {
    return makeBlob(blobState(this).bytes.subarray(start, end), contentType);
  }

  stream() {
    const { bytes } = blobState(this);
    const ReadableStream = builtin('ReadableStream');
    return new ReadableStream({
      type: 'bytes',
      /** @param {any} controller */
      start(controller) {
        if (bytes.length > 0) controller.enqueue(new Uint8Array(bytes));
        controller.close();
      },
    });
  }

  text() {
    return read(this, (bytes) => native.decodeAs(bytes, 'utf-8', false)?.replace(/^\ufeff/, ''));
  }

  arrayBuffer() {
    return read(this, (bytes) => new Uint8Array(bytes).buffer);
  }

  bytes() {
    return read(this, (bytes) => new Uint8Array(bytes));
  }
}

// https://w3c.github.io/FileAPI/#file-section
class File extends Blob {
  /**
   * @param {Iterable<any>} parts
   * @param {string} name
   * @param {{ type?: string, endings?: string, lastModified?: number } | null} [options]
   */
  constructor(parts, name, options = undefined) {
    if (arguments.length < 2) {
      throw new TypeError(`Failed to construct 'File': 2 arguments required, but only ${arguments.length} present.`);
    }
    super(parts, options);
    const modified = options?.lastModified;
    fileState.set(this, {
      name: `${name}`.toWellFormed(),
      lastModified: modified === undefined ? Date.now() : Math.trunc(Number(modified)) || 0,
    });
  }

  get name() {
    return fileState(this).name;
  }

  get lastModified() {
    return fileState(this).lastModified;
  }

  get lastModifiedDate() {
    return new Date(fileState(this).lastModified);
  }

  get webkitRelativePath() {
    return '';
  }
}

/**
 * @param {any} part
 * @param {boolean} nativeEndings
 */
function bytesOfPart(part, nativeEndings) {
  const bytes = bytesOf(part) ?? viewOf(part);
  if (bytes) return bytes;
  const text = `${part}`.toWellFormed();
  return native.encode(nativeEndings ? text.replace(/\r\n?/g, '\n') : text);
}

function normalizeType(type = '') {
  return /^[ -~]*$/.test(type) ? `${type}`.toLowerCase() : '';
}

/**
 * @template T
 * @param {Blob} blob
 * @param {(bytes: Uint8Array) => T} convert
 * @returns {Promise<T>}
 */
function read(blob, convert) {
  return new Promise((resolve) => {
    const { bytes } = blobState(blob);
    queueTask(() => resolve(convert(bytes)));
  });
}

/**
 * A blob's own bytes, which must not be changed; undefined for anything else.
 * @param {any} value
 */
const bytesOf = (value) => blobState.peek(value)?.bytes;

/** @param {any} value */
const isFile = (value) => fileState.peek(value) !== undefined;

/**
 * Takes `bytes` without copying them.
 * @param {Uint8Array} bytes
 * @returns {Blob}
 */
function makeBlob(bytes, type = '') {
  const blob = Object.create(Blob.prototype);
  blobState.set(blob, { bytes, type: normalizeType(type) });
  return blob;
}

/**
 * Takes `bytes` without copying them.
 * @param {Uint8Array} bytes
 * @param {string} name
 * @returns {File}
 */
function makeFile(bytes, name, type = '', lastModified = Date.now()) {
  const file = Object.create(File.prototype);
  blobState.set(file, { bytes, type: normalizeType(type) });
  fileState.set(file, { name, lastModified });
  return file;
}

expose({ Blob, File });
module.exports = { Blob, File, bytesOf, isFile, makeBlob, makeFile };
