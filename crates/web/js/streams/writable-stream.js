// https://streams.spec.whatwg.org/#ws-class
const { expose, illegal, slot } = require('../core/idl.js');
const { attempt } = require('./support.js');
const { Writable, WriterLock } = require('./writable.js');

/** @type {Slot<InstanceType<typeof Writable>>} */
const writableOf = slot('WritableStream');
/** @type {Slot<InstanceType<typeof Writable>>} */
const controllerState = slot('WritableStreamDefaultController');
/** @type {Slot<InstanceType<typeof WriterLock>>} */
const lockOf = slot('WritableStreamDefaultWriter');

/** @param {WritableStream} stream */
function unlocked(stream) {
  if (writableOf(stream).writer) throw new TypeError('The stream is locked to a writer');
  return writableOf(stream);
}

class WritableStream {
  /**
   * @param {any} [sink]
   * @param {any} [strategy]
   */
  constructor(sink = undefined, strategy = undefined) {
    if (sink?.type !== undefined)
      throw new RangeError("Failed to construct 'WritableStream': Invalid type is specified");
    const controller = Object.create(WritableStreamDefaultController.prototype);
    controllerState.set(controller, writableOf.set(this, new Writable(sink, strategy))).start(controller);
  }

  get locked() {
    return writableOf(this).writer !== null;
  }

  /** @param {any} [reason] */
  abort(reason = undefined) {
    return attempt(() => unlocked(this).abort(reason));
  }

  close() {
    return attempt(() => unlocked(this).close());
  }

  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }
}

class WritableStreamDefaultWriter {
  /** @param {WritableStream} stream */
  constructor(stream) {
    lockOf.set(this, new WriterLock(writableOf(stream)));
  }

  get closed() {
    return lockOf(this).closed.promise;
  }

  get desiredSize() {
    const { state, queue } = lockOf(this).held;
    return state === 'writable' ? queue.room : state === 'closed' ? 0 : null;
  }

  get ready() {
    return lockOf(this).ready.promise;
  }

  /** @param {any} [reason] */
  abort(reason = undefined) {
    return attempt(() => lockOf(this).held.abort(reason));
  }

  close() {
    return attempt(() => lockOf(this).held.close());
  }

  releaseLock() {
    lockOf(this).release();
  }

  /** @param {any} [chunk] */
  write(chunk = undefined) {
    return attempt(() => lockOf(this).held.write(chunk));
  }
}

class WritableStreamDefaultController {
  constructor() {
    illegal();
  }

  get signal() {
    return controllerState(this).aborter.signal;
  }

  /** @param {any} [error] */
  error(error = undefined) {
    controllerState(this).fail(error);
  }
}

expose({ WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter });
module.exports = { WritableStream, writableOf };
