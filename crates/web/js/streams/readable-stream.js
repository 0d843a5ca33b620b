// https://streams.spec.whatwg.org/#rs-class
const { expose, illegal, slot } = require('../core/idl.js');
const { Readable } = require('./readable.js');
const { Lock, ReadableStreamBYOBReader, ReadableStreamDefaultReader, readableOf } = require('./readers.js');
const { Deferred, attempt, ignore } = require('./support.js');

/** @type {Slot<InstanceType<typeof Readable>>} */
const controllerState = slot('ReadableStreamDefaultController');

class ReadableStream {
  /**
   * @param {any} [source]
   * @param {any} [strategy]
   */
  constructor(source = undefined, strategy = undefined) {
    const type = source?.type;
    if (type === undefined) {
      const controller = Object.create(ReadableStreamDefaultController.prototype);
      controllerState.set(controller, readableOf.set(this, new Readable(source, strategy))).start(controller);
    } else if (`${type}` === 'bytes') {
      const { ByteReadable, byteController } = require('./byte-stream.js');
      const stream = new ByteReadable(source, strategy);
      readableOf.set(this, stream).start(byteController(stream));
    } else {
      throw new TypeError(`Failed to construct 'ReadableStream': The provided value '${type}' is not a valid type.`);
    }
  }

  get locked() {
    return readableOf(this).reader !== null;
  }

  /** @param {any} [reason] */
  cancel(reason = undefined) {
    return attempt(() => {
      if (readableOf(this).reader) throw new TypeError('Cannot cancel a locked stream');
      return readableOf(this).cancel(reason);
    });
  }

  /** @param {{ mode?: string }} [options] */
  getReader(options = undefined) {
    const mode = options?.mode;
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${mode}` !== 'byob') throw new TypeError(`The provided value '${mode}' is not a valid reader mode.`);
    return new ReadableStreamBYOBReader(this);
  }

  /**
   * @param {{ readable: any, writable: any }} transform
   * @param {any} [options]
   */
  pipeThrough({ readable, writable }, options = undefined) {
    readableOf(readable);
    require('./pipe.js').pipe(readableOf(this), writable, options).catch(ignore);
    return readable;
  }

  /**
   * @param {any} destination
   * @param {any} [options]
   */
  pipeTo(destination, options = undefined) {
    return attempt(() => require('./pipe.js').pipe(readableOf(this), destination, options));
  }

  tee() {
    return tee(readableOf(this));
  }

  /** @param {{ preventCancel?: boolean }} [options] */
  values(options = undefined) {
    return iterate(new Lock(readableOf(this)), Boolean(options?.preventCancel));
  }
}

Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  writable: true,
  configurable: true,
});

class ReadableStreamDefaultController {
  constructor() {
    illegal();
  }

  get desiredSize() {
    return controllerState(this).desiredSize;
  }

  close() {
    controllerState(this).close();
  }

  /** @param {any} [chunk] */
  enqueue(chunk = undefined) {
    controllerState(this).enqueue(chunk);
  }

  /** @param {any} [error] */
  error(error = undefined) {
    controllerState(this).fail(error);
  }
}

/**
 * https://streams.spec.whatwg.org/#rs-asynciterator
 * @param {InstanceType<typeof Lock>} lock
 * @param {boolean} preventCancel
 */
function iterate(lock, preventCancel) {
  /** @type {Promise<any>} */
  let previous = Promise.resolve();
  const inTurn = (/** @type {() => Promise<any>} */ step) => (previous = previous.then(step, step));
  return {
    next: () =>
      inTurn(async () => {
        let result;
        try {
          return (result = lock.stream ? await lock.read() : { value: undefined, done: true });
        } finally {
          if (result?.done !== false) lock.release();
        }
      }),
    return: (/** @type {any} */ value) =>
      inTurn(async () => {
        const cancelled = preventCancel ? null : lock.stream?.cancel(value);
        lock.release();
        await cancelled;
        return { value, done: true };
      }),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/**
 * https://streams.spec.whatwg.org/#readable-stream-tee
 * @param {InstanceType<typeof Readable>} source
 */
function tee(source) {
  const lock = new Lock(source);
  const bytes = 'chunkSize' in source;
  const cancelled = new Deferred();
  const reasons = new Map();
  /** @type {Promise<void> | null} */
  let reading = null;

  const pull = () =>
    (reading ??= lock.read().then(({ value, done }) => {
      reading = null;
      for (const branch of branches.map(readableOf).filter(({ accepting }) => accepting)) {
        if (done) branch.close();
        else branch.enqueue(bytes ? value.slice() : value);
      }
      if (done && reasons.size < 2) cancelled.resolve();
    }, ignore));
  const branches = [0, 1].map((index) => {
    const cancel = (/** @type {any} */ reason) => {
      if (reasons.set(index, reason).size === 2) cancelled.resolve(source.cancel([reasons.get(0), reasons.get(1)]));
      return cancelled.promise;
    };
    return new ReadableStream({ type: bytes ? 'bytes' : undefined, pull, cancel });
  });
  lock.closed.promise.catch((error) => {
    for (const branch of branches) readableOf(branch).fail(error);
    cancelled.resolve();
  });
  return branches;
}

/**
 * Whether a stream has been read from or cancelled.
 * @param {any} stream
 */
const isDisturbed = (stream) => readableOf(stream).disturbed;

expose({ ReadableStream, ReadableStreamDefaultController });
module.exports = { ReadableStream, isDisturbed };
