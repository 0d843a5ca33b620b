// https://streams.spec.whatwg.org/#ts-class
const { expose, illegal, slot } = require('../core/idl.js');
const { ReadableStream } = require('./readable-stream.js');
const { readableOf } = require('./readers.js');
const { Deferred, attempt, callbackOf, ignore } = require('./support.js');
const { WritableStream, writableOf } = require('./writable-stream.js');

/** @type {Slot<Transform>} */
const transformOf = slot('TransformStream');
/** @type {Slot<Transform>} */
const controllerState = slot('TransformStreamDefaultController');

class Transform {
  /** Pending while the readable side wants nothing. */
  demand = new Deferred();
  /** @type {Promise<void> | null} */
  finished = null;

  /**
   * @param {any} transformer
   * @param {any} writableStrategy
   * @param {any} readableStrategy
   */
  constructor(transformer, writableStrategy, readableStrategy) {
    this.onCancel = callbackOf(transformer, 'cancel') ?? ignore;
    this.onFlush = callbackOf(transformer, 'flush') ?? ignore;
    this.onTransform = callbackOf(transformer, 'transform') ?? ((chunk) => this.enqueue(chunk));
    this.controller = Object.create(TransformStreamDefaultController.prototype);
    controllerState.set(this.controller, this);

    const started = new Deferred();
    const start = () => started.promise;
    this.writable = new WritableStream(
      {
        start,
        write: (/** @type {any} */ chunk) => this.write(chunk),
        close: () =>
          this.finish(
            () => this.onFlush(this.controller),
            () => this.output.accepting && this.output.close(),
          ),
        abort: (/** @type {any} */ reason) =>
          this.finish(
            () => this.onCancel(reason),
            () => this.output.fail(reason),
          ),
      },
      writableStrategy,
    );
    this.readable = new ReadableStream(
      {
        start,
        pull: () => this.demand.resolve(),
        cancel: (/** @type {any} */ reason) =>
          this.finish(
            () => this.onCancel(reason),
            () => this.failInput(reason),
          ),
      },
      { highWaterMark: readableStrategy?.highWaterMark ?? 0, size: readableStrategy?.size },
    );
    this.input = writableOf(this.writable);
    this.output = readableOf(this.readable);
    started.resolve(callbackOf(transformer, 'start')?.(this.controller));
  }

  /** @param {any} chunk */
  async write(chunk) {
    if (this.demand.pending) await this.demand.promise;
    if (this.input.state === 'erroring') throw this.input.error;
    try {
      await this.onTransform(chunk, this.controller);
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }

  /**
   * Runs the transformer's last step once, whichever side ends first.
   * @param {() => any} step
   * @param {() => void} then
   */
  finish(step, then) {
    return (this.finished ??= attempt(step).then(
      () => {
        if (this.output.state === 'errored') throw this.output.error;
        then();
      },
      (error) => {
        this.fail(error);
        throw error;
      },
    ));
  }

  /** @param {any} chunk */
  enqueue(chunk) {
    this.output.enqueue(chunk);
    if (!this.output.wantsMore && !this.demand.pending) this.demand = new Deferred();
  }

  /** @param {any} error */
  failInput(error) {
    this.input.fail(error);
    this.demand.resolve();
  }

  /** @param {any} error */
  fail(error) {
    this.output.fail(error);
    this.failInput(error);
  }
}

class TransformStream {
  /**
   * @param {any} [transformer]
   * @param {any} [writableStrategy]
   * @param {any} [readableStrategy]
   */
  constructor(transformer = undefined, writableStrategy = undefined, readableStrategy = undefined) {
    if (transformer?.readableType !== undefined || transformer?.writableType !== undefined) {
      throw new RangeError("Failed to construct 'TransformStream': Invalid type is specified");
    }
    transformOf.set(this, new Transform(transformer, writableStrategy, readableStrategy));
  }

  get readable() {
    return transformOf(this).readable;
  }

  get writable() {
    return transformOf(this).writable;
  }
}

class TransformStreamDefaultController {
  constructor() {
    illegal();
  }

  get desiredSize() {
    return controllerState(this).output.desiredSize;
  }

  /** @param {any} [chunk] */
  enqueue(chunk = undefined) {
    controllerState(this).enqueue(chunk);
  }

  /** @param {any} [reason] */
  error(reason = undefined) {
    controllerState(this).fail(reason);
  }

  terminate() {
    const transform = controllerState(this);
    if (transform.output.accepting) transform.output.close();
    transform.failInput(new TypeError('The transform stream has been terminated'));
  }
}

expose({ TransformStream, TransformStreamDefaultController });
module.exports = { Transform };
