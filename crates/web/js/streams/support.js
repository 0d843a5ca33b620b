// What readable and writable streams share: promises, callbacks and queues.

const ignore = () => {};

/** A promise with its settling functions, whose rejection is never reported as unhandled. */
class Deferred {
  pending = true;

  constructor() {
    /** @type {PromiseWithResolvers<any>} */
    this.capability = Promise.withResolvers();
    this.promise = this.capability.promise;
    this.promise.catch(ignore);
  }

  /** @param {any} [value] */
  resolve(value) {
    this.pending = false;
    this.capability.resolve(value);
    return this;
  }

  /** @param {any} reason */
  reject(reason) {
    this.pending = false;
    this.capability.reject(reason);
    return this;
  }

  /**
   * This one rejected, or a rejected replacement if it has settled.
   * @param {any} reason
   * @returns {Deferred}
   */
  rejected(reason) {
    return (this.pending ? this : new Deferred()).reject(reason);
  }
}

/**
 * A promise for what a function returns or throws.
 * @param {() => any} action
 * @returns {Promise<any>}
 */
function attempt(action) {
  try {
    return Promise.resolve(action());
  } catch (error) {
    return Promise.reject(error);
  }
}

/**
 * A method of an underlying source, sink or transformer, bound to it.
 * @param {any} owner
 * @param {string} name
 * @returns {((...values: any[]) => any) | undefined}
 */
function callbackOf(owner, name) {
  const method = owner?.[name];
  if (method === undefined) return undefined;
  if (typeof method !== 'function') throw new TypeError(`The '${name}' member must be a function.`);
  return (...values) => Reflect.apply(method, owner, values);
}

/** https://streams.spec.whatwg.org/#queue-with-sizes */
class Queue {
  /** @type {{ value: any, size: number }[]} */
  items = [];
  total = 0;

  /**
   * @param {any} strategy
   * @param {number} defaultMark
   */
  constructor(strategy, defaultMark) {
    this.highWaterMark = Number(strategy?.highWaterMark ?? defaultMark);
    if (!(this.highWaterMark >= 0)) throw new RangeError('Invalid highWaterMark');
    this.measure = callbackOf({ size: strategy?.size }, 'size') ?? (() => 1);
  }

  get room() {
    return this.highWaterMark - this.total;
  }

  /** @param {any} value */
  push(value, size = Number(this.measure(value))) {
    if (!(size >= 0 && size < Infinity))
      throw new RangeError(
        "The return value of a queuing strategy's size function must be a finite, non-NaN, non-negative number",
      );
    this.items.push({ value, size });
    this.total += size;
  }

  shift() {
    const { value, size } = this.items.shift();
    this.total = Math.max(this.total - size, 0);
    return value;
  }

  clear() {
    this.items = [];
    this.total = 0;
  }
}

module.exports = { Deferred, Queue, attempt, callbackOf, ignore };
