// https://webassembly.github.io/spec/js-api/#error-objects

/** @param {string} name */
function defineError(name) {
  /**
   * Like the language's own errors, it can be called without `new`.
   * @param {any} message
   * @param {any} [options]
   * @returns {Error}
   */
  function WasmError(message, options = undefined) {
    return Reflect.construct(Error, [message, options], new.target ?? WasmError);
  }
  const field = (/** @type {any} */ value) => ({ value, writable: true, configurable: true });
  const prototype = Object.create(Error.prototype, {
    constructor: field(WasmError),
    name: field(name),
    message: field(''),
  });
  Object.defineProperties(WasmError, { name: { value: name }, prototype: { value: prototype } });
  return Object.setPrototypeOf(WasmError, Error);
}

/** @type {Record<string, any>} */
const errors = Object.fromEntries(
  ['CompileError', 'LinkError', 'RuntimeError'].map((name) => [name, defineError(name)]),
);

/** @type {(name: string, message: string) => Error} */
const createError = (name, message) => new errors[name](message);

module.exports = { createError, errors };
