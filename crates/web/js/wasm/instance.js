// https://webassembly.github.io/spec/js-api/#instances
const { slot } = require('../core/idl.js');
const { createError } = require('./errors.js');
const { exportedFunction, handleOf, objectFor } = require('./handles.js');
const { compiledHere } = require('./module.js');
const { Global, Memory, Table } = require('./objects.js');

const exportsOf = slot('WasmInstance');
/** @type {Record<string, any>} */
const INTERFACES = { global: Global, memory: Memory, table: Table };

/**
 * Whether a plain value can stand for a constant global of this type.
 * @param {any} value
 * @param {string} type
 */
const suits = (value, type) =>
  /^[if]/.test(type) ? typeof value === (type === 'i64' ? 'bigint' : 'number') : type !== 'v128';

/**
 * https://webassembly.github.io/spec/js-api/#read-the-imports
 * @param {any} importObject
 * @param {WasmImport} wanted
 */
function readImport(importObject, { module, name, kind, content }) {
  const namespace = importObject?.[module];
  if (Object(namespace) !== namespace) throw new TypeError(`Import "${module}": module is not an object or function`);
  const value = namespace[name];
  const handle = handleOf(value, kind);
  if (handle !== undefined) return handle;
  if (kind === 'function' && typeof value === 'function') return value;
  if (kind === 'global' && suits(value, content)) return native.wasmGlobal(content, false, value);
  throw createError('LinkError', `Import "${module}" "${name}": the value is not a ${kind}`);
}

/** @type {(handle: number, kind: string) => any} */
const exported = (handle, kind) =>
  kind === 'function'
    ? exportedFunction(handle)
    : objectFor(handle, kind, () => Object.create(INTERFACES[kind].prototype));

class Instance {
  /**
   * @param {any} module
   * @param {any} [importObject]
   */
  constructor(module, importObject = undefined) {
    const compiled = compiledHere(module);
    const handles = native.wasmInstantiate(
      compiled.handle,
      compiled.imports.map((wanted) => readImport(importObject, wanted)),
    );
    const members = Object.create(null);
    compiled.exports.forEach(({ name, kind }, index) => (members[name] = exported(handles[index], kind)));
    exportsOf.set(this, Object.freeze(members));
  }

  get exports() {
    return exportsOf(this);
  }
}

module.exports = { Instance };
