// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
const { domError, globals, slot } = require('../core/idl.js');

/**
 * A primitive stands for itself. An object becomes an entry, and shared references share one.
 * @typedef {{ type: string, data: any, items?: any[] }} Entry
 * @typedef {{ root: any, ports: Entry[] }} CloneRecord
 */

const { keys, hasOwn, defineProperty } = Object;
const VIEWS = /** @type {Record<string, any>} */ ({
  ...{ Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array },
  ...{ Float16Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array, DataView },
});
const ERRORS = /** @type {Record<string, any>} */ ({
  ...{ Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError },
});
const BOXES = /** @type {Record<string, any>} */ ({ Boolean, Number, String, BigInt });
/** @type {Entry[]} */
const NO_PORTS = [];

/** @param {string} reason */
const cloneError = (reason) => domError('DataCloneError', reason);

/**
 * https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeinternal
 * @param {any} value
 * @param {Map<any, Entry>} memory
 * @returns {any}
 */
function write(value, memory) {
  if (typeof value === 'symbol' || typeof value === 'function') {
    throw cloneError(`${String(value)} could not be cloned.`);
  }
  if (typeof value !== 'object' || value === null) return value;
  const known = memory.get(value);
  if (known) return known;

  const type = native.className(value);
  /** @type {Entry} */
  const entry = { type, data: undefined, items: undefined };
  memory.set(value, entry);
  switch (type) {
    case 'Object':
      if (value[Symbol.toStringTag] !== undefined && require('./serializable.js').write(value, entry)) break;
      entry.items = writeProperties(value, memory);
      break;
    case 'Array':
      entry.data = value.length;
      entry.items = writeProperties(value, memory);
      break;
    case 'Date':
      entry.data = Date.prototype.getTime.call(value);
      break;
    case 'RegExp':
      entry.data = [value.source, value.flags];
      break;
    case 'Map':
      entry.items = [...Map.prototype.entries.call(value)].flat().map((item) => write(item, memory));
      break;
    case 'Set':
      entry.items = [...Set.prototype.values.call(value)].map((item) => write(item, memory));
      break;
    case 'Error':
      writeError(value, entry, memory);
      break;
    case 'ArrayBuffer':
      if (value.detached) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
      entry.data = { buffer: copyBuffer(value), moved: false };
      break;
    default:
      if (hasOwn(BOXES, type)) {
        entry.data = BOXES[type].prototype.valueOf.call(value);
      } else if (hasOwn(VIEWS, type)) {
        entry.data = [write(value.buffer, memory), value.byteOffset, value.length ?? value.byteLength];
      } else if (!require('./serializable.js').write(value, entry)) {
        throw cloneError(`#<${type === 'Proxy' ? 'Object' : type}> could not be cloned.`);
      }
  }
  return entry;
}

/**
 * @param {any} value
 * @param {Map<any, Entry>} memory
 */
function writeProperties(value, memory) {
  const items = [];
  for (const key of keys(value)) {
    if (hasOwn(value, key)) items.push(key, write(value[key], memory));
  }
  return items;
}

/**
 * @param {any} error
 * @param {Entry} entry
 * @param {Map<any, Entry>} memory
 */
function writeError(error, entry, memory) {
  if (error[Symbol.toStringTag] !== undefined && require('./serializable.js').write(error, entry)) return;
  entry.data = hasOwn(ERRORS, error.name) ? error.name : 'Error';
  entry.items = ['stack', typeof error.stack === 'string' ? error.stack : undefined];
  if (hasOwn(error, 'message')) entry.items.push('message', `${error.message}`);
  if (hasOwn(error, 'cause')) entry.items.push('cause', write(error.cause, memory));
}

/** @param {ArrayBuffer} source */
function copyBuffer(source) {
  const copy = new ArrayBuffer(source.byteLength, source.resizable ? { maxByteLength: source.maxByteLength } : {});
  new Uint8Array(copy).set(new Uint8Array(source));
  return copy;
}

/**
 * https://html.spec.whatwg.org/multipage/structured-data.html#structureddeserialize
 * @param {any} entry
 * @param {Map<Entry, any>} memory
 * @returns {any}
 */
function read(entry, memory) {
  if (typeof entry !== 'object' || entry === null) return entry;
  const known = memory.get(entry);
  if (known) return known;

  const { type, items = [] } = entry;
  const value = create(entry, memory);
  memory.set(entry, value);
  if (type === 'Set') {
    for (const item of items) value.add(read(item, memory));
    return value;
  }
  for (let index = 0; index < items.length; index += 2) {
    const key = read(items[index], memory);
    const item = read(items[index + 1], memory);
    if (type === 'Map') value.set(key, item);
    else if (type !== 'Error' && !(key in value)) value[key] = item;
    else defineProperty(value, key, { value: item, writable: true, enumerable: type !== 'Error', configurable: true });
  }
  return value;
}

/**
 * The object for an entry, still without its contents.
 * @param {Entry} entry
 * @param {Map<Entry, any>} memory
 */
function create({ type, data }, memory) {
  switch (type) {
    case 'Object':
      return {};
    case 'Array':
      return Object.assign([], { length: data });
    case 'Date':
      return new Date(data);
    case 'RegExp':
      return new RegExp(data[0], data[1]);
    case 'Map':
      return new Map();
    case 'Set':
      return new Set();
    case 'Error':
      return new ERRORS[data]();
    case 'ArrayBuffer':
      return data.moved ? ArrayBuffer.prototype.transfer.call(data.buffer) : copyBuffer(data.buffer);
    case 'MessagePort':
      return require('./message-port.js').receivePort(data);
  }
  if (hasOwn(BOXES, type)) return Object(data);
  if (hasOwn(VIEWS, type)) return new VIEWS[type](read(data[0], memory), data[1], data[2]);
  return require('./serializable.js').read(type, data);
}

/**
 * @param {any} value
 * @param {number} index
 */
function transferableType(value, index) {
  if (Object(value) !== value) throw new TypeError(`Value at index ${index} is not an object.`);
  if (native.className(value) === 'ArrayBuffer') {
    if (value.detached) throw cloneError(`ArrayBuffer at index ${index} is already detached.`);
    return 'ArrayBuffer';
  }
  if (require('./message-port.js').canTransfer(value)) return 'MessagePort';
  if (slot('ImageBitmap').peek(value)?.picture) return 'ImageBitmap';
  throw cloneError(`Value at index ${index} does not have a transferable type.`);
}

/**
 * A record that belongs to no realm. One made with a transfer list can be deserialized only once.
 * https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
 * @param {any} value
 * @param {Iterable<any>} [transferList]
 * @returns {CloneRecord}
 */
function serialize(value, transferList = undefined) {
  const type = typeof value;
  if (!transferList && (value === null || (type !== 'object' && type !== 'function' && type !== 'symbol'))) {
    return { root: value, ports: NO_PORTS };
  }
  /** @type {Map<any, Entry>} */
  const memory = new Map();
  [...(transferList ?? [])].forEach((item, index) => {
    const type = transferableType(item, index);
    if (memory.has(item)) throw cloneError(`${type} at index ${index} is a duplicate of an earlier ${type}.`);
    memory.set(item, { type, data: undefined });
  });
  const transferred = [...memory];
  const root = write(value, memory);
  const ports = [];
  for (const [item, entry] of transferred) {
    if (entry.type === 'ArrayBuffer') {
      entry.data = { buffer: item.transfer(), moved: true };
    } else if (entry.type === 'ImageBitmap') {
      require('./serializable.js').write(item, entry);
      item.close();
    } else {
      entry.data = require('./message-port.js').shipPort(item);
      ports.push(entry);
    }
  }
  return { root, ports };
}

/**
 * Builds the copy in this realm.
 * @param {CloneRecord} record
 * @returns {{ value: any, ports: any[] }}
 */
function deserialize({ root, ports }) {
  if (ports.length === 0 && typeof root !== 'object') return { value: root, ports: [] };
  const memory = new Map();
  return { ports: ports.map((port) => read(port, memory)), value: read(root, memory) };
}

/**
 * The transfer list in the last argument of a `postMessage`, which is a list or has one.
 * @param {any} options
 * @returns {Iterable<any> | undefined}
 */
const transferListOf = (options) => (options?.[Symbol.iterator] ? options : options?.transfer);

/**
 * @param {any} value
 * @param {{ transfer?: Iterable<any> } | null} [options]
 */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) {
    throw new TypeError("Failed to execute 'structuredClone' on 'Window': 1 argument required, but only 0 present.");
  }
  return deserialize(serialize(value, options?.transfer)).value;
}

globals({ structuredClone });
module.exports = { serialize, deserialize, transferListOf, structuredClone };
