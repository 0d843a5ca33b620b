// https://streams.spec.whatwg.org/#generic-reader-mixin
const { expose, slot } = require('../core/idl.js');
const { Deferred, attempt } = require('./support.js');

/** @typedef {InstanceType<typeof import('./readable.js').Readable>} Readable */

/** @type {Slot<Readable>} */
const readableOf = slot('ReadableStream');
/** @type {Slot<Lock>} */
const lockOf = slot('ReadableStreamReader');

const released = () => new TypeError('This readable stream reader has been released and cannot be used');

/** One reader's hold on a stream. */
class Lock {
  closed = new Deferred();

  /** @param {Readable} stream */
  constructor(stream) {
    if (stream.reader) throw new TypeError('ReadableStream is locked to a reader');
    /** @type {Readable | null} */
    this.stream = stream;
    stream.reader = this;
    if (stream.state === 'closed') this.closed.resolve();
    if (stream.state === 'errored') this.closed.reject(stream.error);
  }

  /**
   * @param {() => object} [destination]
   * @returns {Promise<{ value: any, done: boolean }>}
   */
  read(destination) {
    return new Promise((resolve, reject) => {
      if (!this.stream) throw released();
      this.stream.read({ resolve, reject, ...destination?.() });
    });
  }

  /** @param {any} reason */
  cancel(reason) {
    return this.stream?.cancel(reason) ?? Promise.reject(released());
  }

  release() {
    if (!this.stream) return;
    this.closed = this.closed.rejected(released());
    this.stream.rejectReads(released());
    this.stream = this.stream.reader = null;
  }
}

class ReadableStreamDefaultReader {
  /** @param {any} stream */
  constructor(stream) {
    lockOf.set(this, new Lock(readableOf(stream)));
  }

  get closed() {
    return lockOf(this).closed.promise;
  }

  /** @param {any} [reason] */
  cancel(reason = undefined) {
    return attempt(() => lockOf(this).cancel(reason));
  }

  read() {
    return lockOf(this).read();
  }

  releaseLock() {
    lockOf(this).release();
  }
}

class ReadableStreamBYOBReader {
  /** @param {any} stream */
  constructor(stream) {
    if (!('chunkSize' in readableOf(stream))) throw new TypeError('Cannot use a BYOB reader with a non-byte stream');
    lockOf.set(this, new Lock(readableOf(stream)));
  }

  get closed() {
    return lockOf(this).closed.promise;
  }

  /** @param {any} [reason] */
  cancel(reason = undefined) {
    return attempt(() => lockOf(this).cancel(reason));
  }

  /**
   * @param {ArrayBufferView} view
   * @param {{ min?: number }} [options]
   */
  read(view, options = undefined) {
    return lockOf(this).read(() => require('./byte-stream.js').readInto(view, Number(options?.min ?? 1)));
  }

  releaseLock() {
    lockOf(this).release();
  }
}

expose({ ReadableStreamDefaultReader, ReadableStreamBYOBReader });
module.exports = { Lock, ReadableStreamBYOBReader, ReadableStreamDefaultReader, readableOf };
