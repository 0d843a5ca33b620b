// The state behind a WritableStream and its controller: https://streams.spec.whatwg.org/#ws-abstract-ops
const { builtin } = require('../core/idl.js');
const { Deferred, Queue, attempt, callbackOf, ignore } = require('./support.js');

/** @typedef {PromiseWithResolvers<void>} Request */

class Writable {
  state = 'writable';
  /** @type {any} */
  error = undefined;
  /** @type {WriterLock | null} */
  writer = null;
  /** Whether the sink is starting, writing or closing. */
  busy = true;
  /** @type {Request | null} */
  closeRequest = null;
  /** @type {(Request & { reason: any, wasErroring: boolean }) | null} */
  abortRequest = null;
  aborter = new (builtin('AbortController'))();
  /** @type {any} */
  controller = null;

  /**
   * @param {any} sink
   * @param {any} strategy
   */
  constructor(sink, strategy) {
    this.queue = new Queue(strategy, 1);
    this.onAbort = callbackOf(sink, 'abort') ?? ignore;
    this.onClose = callbackOf(sink, 'close') ?? ignore;
    this.onStart = callbackOf(sink, 'start') ?? ignore;
    this.onWrite = callbackOf(sink, 'write') ?? ignore;
  }

  /** @param {any} controller */
  start(controller) {
    this.controller = controller;
    this.follow(Promise.resolve(this.onStart(controller)), ignore, ignore);
  }

  /**
   * Waits for the sink, then goes on.
   * @param {Promise<any>} work
   * @param {() => void} succeed
   * @param {(error: any) => void} fail
   */
  follow(work, succeed, fail) {
    this.busy = true;
    work.then(
      () => {
        this.busy = false;
        succeed();
        this.advance();
      },
      (error) => {
        this.busy = false;
        fail(error);
        if (this.state === 'writable') this.fail(error);
        else this.advance();
      },
    );
  }

  advance() {
    if (this.busy) return;
    if (this.state === 'erroring') return this.finishErroring();
    if (this.state !== 'writable') return;
    const next = this.queue.items[0]?.value;
    if (next) {
      const written = () => {
        next.request.resolve();
        this.queue.shift();
        this.updateBackpressure();
      };
      this.busy = true;
      this.follow(
        attempt(() => this.onWrite(next.chunk, this.controller)),
        written,
        next.request.reject,
      );
    } else if (this.closeRequest) {
      this.busy = true;
      this.follow(
        attempt(this.onClose),
        () => this.finishClosing(),
        (error) => {
          this.closeRequest.reject(error);
          this.abortRequest?.reject(error);
          this.abortRequest = null;
        },
      );
    }
  }

  updateBackpressure() {
    const { writer } = this;
    if (!writer || this.state !== 'writable' || this.closeRequest) return;
    if (this.queue.room > 0) writer.ready.resolve();
    else if (!writer.ready.pending) writer.ready = new Deferred();
  }

  /** @param {any} chunk */
  write(chunk) {
    if (this.state === 'errored') return Promise.reject(this.error);
    if (this.closeRequest) return Promise.reject(new TypeError('Cannot write to a closing or closed writable stream'));
    if (this.state === 'erroring') return Promise.reject(this.error);
    const request = Promise.withResolvers();
    try {
      this.queue.push({ chunk, request }, Number(this.queue.measure(chunk)));
    } catch (error) {
      this.fail(error);
      request.reject(error);
    }
    this.updateBackpressure();
    this.advance();
    return request.promise;
  }

  close() {
    if (this.closeRequest || this.state === 'errored') {
      return Promise.reject(new TypeError('Cannot close a writable stream that is closing, closed or errored'));
    }
    this.closeRequest = Promise.withResolvers();
    if (this.state === 'writable') this.writer?.ready.resolve();
    this.advance();
    return this.closeRequest.promise;
  }

  finishClosing() {
    this.closeRequest.resolve();
    this.abortRequest?.resolve();
    this.state = 'closed';
    this.writer?.closed.resolve();
  }

  get ended() {
    return this.state === 'closed' || this.state === 'errored';
  }

  /** @param {any} reason */
  abort(reason) {
    if (!this.ended) this.aborter.abort(reason);
    if (this.ended) return Promise.resolve();
    this.abortRequest ??= { ...Promise.withResolvers(), reason, wasErroring: this.state === 'erroring' };
    const { promise } = this.abortRequest;
    this.fail(reason);
    return promise;
  }

  /** @param {any} error */
  fail(error) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.error = error;
    if (this.writer) this.writer.ready = this.writer.ready.rejected(error);
    this.advance();
  }

  finishErroring() {
    const { error, abortRequest: abort } = this;
    this.state = 'errored';
    for (const { value } of this.queue.items) value.request.reject(error);
    this.queue.clear();
    const rejectClosing = () => {
      this.closeRequest?.reject(error);
      this.writer?.closed.reject(error);
    };
    if (!abort || abort.wasErroring) {
      abort?.reject(error);
      return rejectClosing();
    }
    attempt(() => this.onAbort(abort.reason))
      .then(() => abort.resolve(), abort.reject)
      .then(rejectClosing);
  }
}

const released = () => new TypeError('This writable stream writer has been released and cannot be used');

/** One writer's hold on a stream. */
class WriterLock {
  ready = new Deferred();
  closed = new Deferred();

  /** @param {Writable} stream */
  constructor(stream) {
    if (stream.writer) throw new TypeError('Cannot create writer when WritableStream is locked');
    /** @type {Writable | null} */
    this.stream = stream;
    stream.writer = this;
    const { state, error } = stream;
    if (state === 'erroring' || state === 'errored') this.ready.reject(error);
    else if (stream.closeRequest || stream.queue.room > 0) this.ready.resolve();
    if (state === 'errored') this.closed.reject(error);
    if (state === 'closed') this.closed.resolve();
  }

  get held() {
    if (!this.stream) throw released();
    return this.stream;
  }

  release() {
    if (!this.stream) return;
    this.ready = this.ready.rejected(released());
    this.closed = this.closed.rejected(released());
    this.stream = this.stream.writer = null;
  }
}

module.exports = { Writable, WriterLock };
