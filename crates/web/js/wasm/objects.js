// https://webassembly.github.io/spec/js-api/#memories, and the tables and globals that follow them
const { pinned } = require('../core/language.js');
const { adopt, requiredHandle } = require('./handles.js');

/**
 * An `[EnforceRange] unsigned long`.
 * @param {any} value
 */
function count(value) {
  const number = Math.trunc(+value);
  if (!(number >= 0 && number < 2 ** 32)) throw new TypeError(`${value} is not convertible to a valid size or index.`);
  return number;
}

/** @param {any} value */
const optionalCount = (value) => (value === undefined ? undefined : count(value));

class Memory {
  /** @param {{ initial: number, maximum?: number, shared?: boolean }} descriptor */
  constructor({ initial, maximum, shared }) {
    if (shared) throw require('../core/unsupported.js').lacking('shared WebAssembly memory');
    adopt(this, 'memory', native.wasmMemory(count(initial), optionalCount(maximum)));
  }

  get buffer() {
    const buffer = native.wasmBuffer(requiredHandle(this, 'memory'));
    pinned.set(buffer, true);
    return buffer;
  }

  /** @param {number} pages */
  grow(pages) {
    return native.wasmGrowMemory(requiredHandle(this, 'memory'), count(pages));
  }
}

class Table {
  /**
   * @param {{ element: string, initial: number, maximum?: number }} descriptor
   * @param {any} [value]
   */
  constructor({ element, initial, maximum }, value = undefined) {
    if (element !== 'anyfunc' && element !== 'externref') throw new TypeError(`'${element}' is not a reference type.`);
    adopt(this, 'table', native.wasmTable(element === 'anyfunc', count(initial), optionalCount(maximum), value));
  }

  get length() {
    return native.wasmTableLength(requiredHandle(this, 'table'));
  }

  /** @type {(delta: number, value?: any) => number} */
  grow(delta, value = undefined) {
    return native.wasmGrowTable(requiredHandle(this, 'table'), count(delta), value);
  }

  /** @param {number} index */
  get(index) {
    return native.wasmTableGet(requiredHandle(this, 'table'), count(index));
  }

  /** @type {(index: number, value?: any) => void} */
  set(index, value = undefined) {
    native.wasmTableSet(requiredHandle(this, 'table'), count(index), value);
  }
}

class Global {
  /**
   * @param {{ value: string, mutable?: boolean }} descriptor
   * @param {any} [initial]
   */
  constructor({ value, mutable }, initial = undefined) {
    adopt(this, 'global', native.wasmGlobal(value, mutable, initial));
  }

  get value() {
    return native.wasmGlobalGet(requiredHandle(this, 'global'));
  }

  set value(value) {
    native.wasmGlobalSet(requiredHandle(this, 'global'), value);
  }

  valueOf() {
    return native.wasmGlobalGet(requiredHandle(this, 'global'));
  }
}

module.exports = { Global, Memory, Table };
