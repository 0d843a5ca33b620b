// https://html.spec.whatwg.org/multipage/structured-data.html#serializable-objects
const { builtin, domError } = require('../core/idl.js');

const blobs = () => require('../file/blob.js');

/**
 * An interface whose constructor takes the listed members in order.
 * @param {string} name
 * @param {string[]} members
 */
const constructed = (name, members) => ({
  write: (/** @type {any} */ value) => members.map((member) => value[member]),
  read: (/** @type {any[]} */ values) => new (builtin(name))(...values),
});

/** @param {string} name */
const matrix = (name) => ({
  write: (/** @type {any} */ value) =>
    value.is2D ? [value.a, value.b, value.c, value.d, value.e, value.f] : [...value.toFloat64Array()],
  read: (/** @type {number[]} */ values) => new (builtin(name))(values),
});

/** @type {Record<string, { write(value: any): any, read(data: any): any }>} */
const SERIALIZABLE = {
  Blob: {
    write: (blob) => [blobs().bytesOf(blob), blob.type],
    read: ([bytes, type]) => blobs().makeBlob(bytes, type),
  },
  File: {
    write: (file) => [blobs().bytesOf(file), file.name, file.type, file.lastModified],
    read: ([bytes, name, type, modified]) => blobs().makeFile(bytes, name, type, modified),
  },
  FileList: {
    write: (list) => Array.from(list, SERIALIZABLE.File.write),
    read: (files) => require('../file/file-list.js').makeFileList(files.map(SERIALIZABLE.File.read)),
  },
  ImageData: {
    write: (image) => [image.data.slice(), image.width, image.height],
    read: ([pixels, width, height]) => new (builtin('ImageData'))(new Uint8ClampedArray(pixels), width, height),
  },
  ImageBitmap: {
    write: (bitmap) => require('../canvas/sources.js').pictureOf(bitmap),
    read: (picture) => require('../canvas/sources.js').makeImageBitmap(picture),
  },
  CryptoKey: {
    write: (key) => require('../crypto/crypto-key.js').keyState(key),
    read: (state) => require('../crypto/crypto-key.js').makeKey(state),
  },
  'WebAssembly.Module': {
    write: (compiled) => require('../wasm/module.js').moduleState(compiled).bytes,
    read: (bytes) => new (builtin('WebAssembly').Module)(bytes),
  },
  DOMException: constructed('DOMException', ['message', 'name']),
  DOMPoint: constructed('DOMPoint', ['x', 'y', 'z', 'w']),
  DOMPointReadOnly: constructed('DOMPointReadOnly', ['x', 'y', 'z', 'w']),
  DOMRect: constructed('DOMRect', ['x', 'y', 'width', 'height']),
  DOMRectReadOnly: constructed('DOMRectReadOnly', ['x', 'y', 'width', 'height']),
  DOMMatrix: matrix('DOMMatrix'),
  DOMMatrixReadOnly: matrix('DOMMatrixReadOnly'),
};

/**
 * The interface of a platform object, in whichever realm it was made. A page's own class may claim any tag, but
 * Web IDL's is a read-only data property of the prototype.
 * @param {any} value
 */
function interfaceOf(value) {
  for (let owner = Object.getPrototypeOf(value); owner; owner = Object.getPrototypeOf(owner)) {
    const tag = Object.getOwnPropertyDescriptor(owner, Symbol.toStringTag);
    if (tag?.writable === false && typeof tag.value === 'string' && builtin(tag.value.split('.')[0])) return tag.value;
  }
  return undefined;
}

/**
 * Fills in the entry of a platform object; false for any other object.
 * @param {any} value
 * @param {{ type: string, data: any }} entry
 */
function write(value, entry) {
  const name = interfaceOf(value);
  if (name === undefined) return false;
  if (!Object.hasOwn(SERIALIZABLE, name)) throw domError('DataCloneError', `${name} object could not be cloned.`);
  entry.type = name;
  entry.data = SERIALIZABLE[name].write(value);
  return true;
}

/**
 * @param {string} name
 * @param {any} data
 */
const read = (name, data) => SERIALIZABLE[name].read(data);

module.exports = { write, read };
