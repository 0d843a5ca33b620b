// The state behind a ReadableStream and its controller: https://streams.spec.whatwg.org/#rs-abstract-ops
const { Queue, attempt, callbackOf, ignore } = require('./support.js');

/**
 * A read into the reader's own memory has a `view`, of which `filled` bytes have arrived and `least` must.
 * @typedef {object} Read
 * @property {(result: { value: any, done: boolean }) => void} resolve
 * @property {(reason: any) => void} reject
 * @property {any} [view]
 * @property {number} [filled]
 * @property {number} [least]
 */

class Readable {
  state = 'readable';
  /** @type {any} */
  error = undefined;
  disturbed = false;
  /** @type {{ closed: InstanceType<typeof import('./support.js').Deferred> } | null} */
  reader = null;
  /** @type {Read[]} */
  reads = [];
  started = false;
  closing = false;
  pulling = false;
  pullAgain = false;
  /** @type {any} */
  controller = null;

  /**
   * @param {any} source
   * @param {any} strategy
   */
  constructor(source, strategy, defaultMark = 1) {
    this.queue = new Queue(strategy, defaultMark);
    this.onCancel = callbackOf(source, 'cancel') ?? ignore;
    this.onPull = callbackOf(source, 'pull') ?? ignore;
    this.onStart = callbackOf(source, 'start') ?? ignore;
  }

  /** @param {any} controller */
  start(controller) {
    this.controller = controller;
    Promise.resolve(this.onStart(controller)).then(
      () => {
        this.started = true;
        this.pullIfNeeded();
      },
      (error) => this.fail(error),
    );
  }

  get accepting() {
    return this.state === 'readable' && !this.closing;
  }

  get desiredSize() {
    return this.state === 'readable' ? this.queue.room : this.state === 'closed' ? 0 : null;
  }

  get wantsMore() {
    return this.accepting && this.started && (this.reads.length > 0 || this.queue.room > 0);
  }

  pullIfNeeded() {
    if (!this.wantsMore) return;
    this.pullAgain = this.pulling;
    if (this.pulling) return;
    this.pulling = true;
    attempt(() => this.onPull(this.controller)).then(
      () => {
        this.pulling = false;
        if (this.pullAgain) this.pullIfNeeded();
      },
      (error) => this.fail(error),
    );
  }

  /** @param {any} chunk */
  enqueue(chunk) {
    if (!this.accepting)
      throw new TypeError('Cannot enqueue a chunk into a readable stream that is closed, closing or errored');
    this.accept(chunk);
    this.pullIfNeeded();
  }

  /** @param {any} value */
  accept(value) {
    if (this.reads.length > 0) return this.reads.shift().resolve({ value, done: false });
    try {
      this.queue.push(value);
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }

  /** @param {Read} read */
  read(read) {
    this.disturbed = true;
    if (this.state === 'errored') return read.reject(this.error);
    this.reads.push(read);
    if (this.state === 'closed') return this.endReads();
    this.serve();
    if (this.closing && this.queue.items.length === 0) this.finish();
    else this.pullIfNeeded();
  }

  /** Answers waiting reads from the queue. */
  serve() {
    if (this.queue.items.length > 0) this.reads.shift().resolve({ value: this.queue.shift(), done: false });
  }

  close() {
    if (!this.accepting) throw new TypeError('Cannot close a readable stream that is closed, closing or errored');
    this.closing = true;
    if (this.queue.items.length === 0) this.finish();
  }

  finish() {
    this.state = 'closed';
    this.reader?.closed.resolve();
    this.endReads();
  }

  endReads() {
    for (const read of this.reads.splice(0)) read.resolve({ value: undefined, done: true });
  }

  /** @param {any} error */
  rejectReads(error) {
    for (const read of this.reads.splice(0)) read.reject(error);
  }

  /** @param {any} error */
  fail(error) {
    if (this.state !== 'readable') return;
    this.state = 'errored';
    this.error = error;
    this.queue.clear();
    this.reader?.closed.reject(error);
    this.rejectReads(error);
  }

  /**
   * @param {any} reason
   * @returns {Promise<void>}
   */
  cancel(reason) {
    this.disturbed = true;
    if (this.state !== 'readable') return this.state === 'closed' ? Promise.resolve() : Promise.reject(this.error);
    this.finish();
    // A byte stream's own way of ending reads would wait for the source.
    Readable.prototype.endReads.call(this);
    this.queue.clear();
    return attempt(() => this.onCancel(reason)).then(ignore);
  }
}

module.exports = { Readable };
