// https://webassembly.github.io/spec/js-api/#modules
const { slot } = require('../core/idl.js');

/** The interpreter's words for a proposal that Chromium has and it lacks. */
const LACKING = /\b(exceptions?|gc|function.references|threads|memory64)\b/;
/** A module this small that does not compile is a test for a feature. */
const PROBE_BYTES = 256;

/** @type {Slot<WasmModule & { bytes: Uint8Array, owner: Realm }>} */
const state = slot('WasmModule');

/** @param {any} source */
function copyOf(source) {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  if (Object(source) === source && native.className(source) === 'ArrayBuffer') return new Uint8Array(source).slice();
  throw new TypeError('WebAssembly.Module(): Argument 0 must be a buffer source');
}

/** @param {Uint8Array} bytes */
function compile(bytes) {
  try {
    return { ...native.wasmCompile(bytes), bytes, owner: realm };
  } catch (error) {
    const proposal = bytes.length > PROBE_BYTES && LACKING.exec(error.message);
    if (proposal) require('../core/unsupported.js').noteNeed(`WebAssembly ${proposal[0]}`, error);
    throw error;
  }
}

/**
 * A module as this realm's store knows it.
 * @param {any} module
 */
const compiledHere = (module) => (state(module).owner === realm ? state(module) : compile(state(module).bytes));

class Module {
  /** @param {any} source */
  constructor(source) {
    state.set(this, compile(copyOf(source)));
  }

  /** @param {Module} module */
  static imports(module) {
    return state(module).imports.map((entry) => ({ module: entry.module, name: entry.name, kind: entry.kind }));
  }

  /** @param {Module} module */
  static exports(module) {
    return state(module).exports.map(({ name, kind }) => ({ name, kind }));
  }

  /** @type {(module: Module, name: string) => ArrayBufferLike[]} */
  static customSections(module, name) {
    return native.wasmCustomSections(compiledHere(module).handle, name).map((bytes) => bytes.buffer);
  }
}

module.exports = { Module, compiledHere, moduleState: state };
