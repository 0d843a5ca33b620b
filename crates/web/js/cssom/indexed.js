// Indexed properties that are computed when read: https://webidl.spec.whatwg.org/#idl-indexed-properties

/** @param {string | symbol} key */
const indexOf = (key) => (typeof key === 'string' && key.charCodeAt(0) <= 57 && /^(0|[1-9]\d*)$/.test(key) ? +key : -1);

/**
 * Gives the instances of an interface with `item` and `length` their indexes and an iterator. The proxy sits above
 * the prototype, so ordinary members never reach it.
 * @param {{ prototype: any }} Interface
 * @param {ProxyHandler<any>} [others] Handles the keys that are not indexes.
 */
function indexed({ prototype }, others = {}) {
  const { item } = prototype;
  Object.defineProperty(prototype, Symbol.iterator, {
    value: Array.prototype.values,
    writable: true,
    configurable: true,
  });
  /** @type {ProxyHandler<any>} */
  const handler = {
    ...others,
    get(target, key, receiver) {
      const index = indexOf(key);
      if (index < 0) return (others.get ?? Reflect.get)(target, key, receiver);
      return item.call(receiver, index) || undefined;
    },
    // Array methods ask this before each read, and the proxy cannot tell which instance they ask about.
    has: (target, key) => indexOf(key) >= 0 || (others.has ?? Reflect.has)(target, key),
  };
  Object.setPrototypeOf(prototype, new Proxy(Object.create(Object.getPrototypeOf(prototype)), handler));
}

/**
 * Makes an instance of an indexed interface. Its slot is set first, which keeps that from the proxy.
 * @template T
 * @param {{ prototype: any }} Interface
 * @param {Slot<T>} state
 * @param {T} value
 */
function instantiate({ prototype }, state, value) {
  const instance = {};
  state.set(instance, value);
  return Object.setPrototypeOf(instance, prototype);
}

module.exports = { indexed, instantiate };
