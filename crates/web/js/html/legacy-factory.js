/**
 * https://webidl.spec.whatwg.org/#legacy-factory-functions
 * @param {string} name
 * @param {{ prototype: object }} Interface
 * @param {(...args: any[]) => DomNode} create
 */
function legacyFactory(name, Interface, create) {
  /** @param {...any} args */
  function factory(...args) {
    if (!new.target) throw new TypeError(`Failed to construct '${name}': Please use the 'new' operator.`);
    const element = create(...args);
    return new.target === factory ? element : Object.setPrototypeOf(element, new.target.prototype);
  }
  return Object.defineProperties(factory, {
    name: { value: name },
    prototype: { value: Interface.prototype, writable: false },
  });
}

module.exports = { legacyFactory };
