// https://webidl.spec.whatwg.org/#js-iterable
const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([][Symbol.iterator]()));

/**
 * Gives a class `entries`, `keys`, `values` and `forEach`, which see changes made along the way.
 * @param {Function} Class
 * @param {(object: any) => [string, any][]} pairsOf
 */
function iteratePairs(Class, pairsOf) {
  const prototype = Object.create(iteratorPrototype, {
    [Symbol.toStringTag]: {
      value: `${Class.name} Iterator`,
      configurable: true,
    },
  });
  /**
   * @param {unknown} object
   * @param {(pair: [string, any]) => unknown} pick
   */
  function iterate(object, pick) {
    pairsOf(object);
    let index = 0;
    const next = () => {
      const pair = pairsOf(object)[index];
      if (pair) index++;
      return { value: pair && pick(pair), done: !pair };
    };
    return Object.create(prototype, {
      next: { value: next, writable: true, configurable: true },
    });
  }
  const members = {
    entries() {
      return iterate(this, (pair) => [...pair]);
    },
    keys() {
      return iterate(this, (pair) => pair[0]);
    },
    values() {
      return iterate(this, (pair) => pair[1]);
    },
    /**
     * @param {Function} callback
     * @param {unknown} [thisArg]
     */
    forEach(callback, thisArg = undefined) {
      for (let index = 0, pair; (pair = pairsOf(this)[index]); index++) callback.call(thisArg, pair[1], pair[0], this);
    },
  };
  Object.assign(Class.prototype, members);
  Object.defineProperty(Class.prototype, Symbol.iterator, {
    value: members.entries,
    writable: true,
    configurable: true,
  });
}

module.exports = { iteratePairs };
