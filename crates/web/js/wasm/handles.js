// The one script object for each thing in this realm's store: https://webassembly.github.io/spec/js-api/#object-caches
const { slot } = require('../core/idl.js');

/** @type {Slot<{ handle: number, kind: string, owner: Realm }>} */
const state = slot('WasmExtern');
/** @type {Map<number, any>} */
const objects = new Map();

/**
 * @param {any} object
 * @param {string} kind
 * @param {number} handle
 */
function adopt(object, kind, handle) {
  state.set(object, { handle, kind, owner: realm });
  objects.set(handle, object);
  return object;
}

/**
 * @param {number} handle
 * @param {string} kind
 * @param {() => object} create
 */
const objectFor = (handle, kind, create) => objects.get(handle) ?? adopt(create(), kind, handle);

/**
 * Nothing for a value of another kind, or from another realm's store.
 * @param {any} value
 * @param {string} kind
 */
function handleOf(value, kind) {
  const found = state.peek(value);
  return found?.owner === realm && found.kind === kind && objects.get(found.handle) === value
    ? found.handle
    : undefined;
}

/**
 * @param {any} value
 * @param {string} kind
 */
function requiredHandle(value, kind) {
  const handle = handleOf(value, kind);
  if (handle === undefined) throw new TypeError(`The value is not a WebAssembly ${kind}.`);
  return handle;
}

/**
 * https://webassembly.github.io/spec/js-api/#exported-function-exotic-objects
 * @param {number} handle
 */
const exportedFunction = (handle) =>
  objectFor(handle, 'function', () =>
    Object.defineProperties(native.wasmCall.bind(undefined, handle), {
      name: { value: `${handle}` },
      length: { value: native.wasmArity(handle) },
    }),
  );

module.exports = { adopt, exportedFunction, handleOf, objectFor, requiredHandle };
