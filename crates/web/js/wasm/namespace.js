// https://webassembly.github.io/spec/js-api/#webassembly-namespace and https://webassembly.github.io/spec/web-api/
const { builtin, globals } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { errors } = require('./errors.js');
const { Instance } = require('./instance.js');
const { Module, moduleState } = require('./module.js');
const { Global, Memory, Table } = require('./objects.js');

(realm.endings ??= []).push(native.wasmRelease);

const nextTask = () => new Promise((resolve) => queueTask(() => resolve(undefined)));

/** @param {any} bytes */
async function compile(bytes) {
  const compiled = new Module(bytes);
  await nextTask();
  return compiled;
}

/**
 * @param {any} source A module, or the bytes of one.
 * @param {any} [importObject]
 */
async function instantiate(source, importObject = undefined) {
  if (moduleState.peek(source)) return new Instance(source, importObject);
  const compiled = await compile(source);
  return { module: compiled, instance: new Instance(compiled, importObject) };
}

/** @param {any} source A response, or a promise of one. */
async function bytesOf(source) {
  const response = await source;
  const refuse = (/** @type {string} */ why) => new TypeError(`Failed to execute 'compile' on 'WebAssembly': ${why}`);
  if (!(response instanceof builtin('Response')))
    throw refuse('An argument must be provided, which must be a Response.');
  if (!response.ok) throw refuse('HTTP status code is not ok');
  if (response.headers.get('content-type')?.toLowerCase() !== 'application/wasm') {
    throw refuse("Incorrect response MIME type. Expected 'application/wasm'.");
  }
  return response.arrayBuffer();
}

const WebAssembly = {
  compile,
  instantiate,
  validate: (/** @type {any} */ bytes) => native.wasmValidate(bytes),
  compileStreaming: async (/** @type {any} */ source) => compile(await bytesOf(source)),
  /** @type {(source: any, importObject?: any) => Promise<any>} */
  instantiateStreaming: async (source, importObject = undefined) => instantiate(await bytesOf(source), importObject),
};

/** @type {(holder: object, value: string) => object} */
const tag = (holder, value) => Object.defineProperty(holder, Symbol.toStringTag, { value, configurable: true });

const interfaces = { Module, Instance, Memory, Table, Global };
for (const [name, { prototype }] of Object.entries(interfaces)) tag(prototype, `WebAssembly.${name}`);
for (const [name, value] of Object.entries({ ...interfaces, ...errors })) {
  Object.defineProperty(WebAssembly, name, { value, writable: true, configurable: true });
}
tag(WebAssembly, 'WebAssembly');

globals({ WebAssembly });
