// https://streams.spec.whatwg.org/#rbs-controller-class
const { expose, illegal, slot } = require('../core/idl.js');
const { Readable } = require('./readable.js');

/** @type {Slot<ByteReadable>} */
const controllerState = slot('ReadableByteStreamController');
/** @type {Slot<{ stream: ByteReadable, view: Uint8Array }>} */
const requestState = slot('ReadableStreamBYOBRequest');

/**
 * Takes a view's memory from its owner.
 * @param {any} view
 */
function take(view) {
  if (!ArrayBuffer.isView(view)) throw new TypeError("parameter 1 is not of type 'ArrayBufferView'.");
  const { buffer, byteOffset, byteLength } = /** @type {ArrayBufferView<ArrayBuffer>} */ (view);
  if (byteLength === 0) throw new TypeError('The view is empty.');
  return new Uint8Array(buffer.transfer(), byteOffset, byteLength);
}

/** @param {import('./readable.js').Read} read */
const unfilled = ({ view, filled }) => new Uint8Array(view.buffer, view.byteOffset + filled, view.byteLength - filled);

class ByteReadable extends Readable {
  /** @type {ReadableStreamBYOBRequest | null} */
  request = null;

  /**
   * @param {any} source
   * @param {any} strategy
   */
  constructor(source, strategy) {
    if (strategy?.size !== undefined)
      throw new RangeError('Cannot create byte stream with size() defined on the strategy');
    super(source, strategy, 0);
    this.chunkSize = source.autoAllocateChunkSize;
    if (this.chunkSize !== undefined && !(this.chunkSize >= 1))
      throw new TypeError('autoAllocateChunkSize cannot be 0');
  }

  /** @param {any} chunk */
  accept(chunk) {
    const bytes = take(chunk);
    this.queue.push(bytes, bytes.length);
    this.serve();
  }

  serve() {
    const { queue, reads } = this;
    while (reads.length > 0 && queue.items.length > 0) {
      this.request = null;
      const [read] = reads;
      if (!read.least) {
        super.serve();
        continue;
      }
      while (queue.items.length > 0 && read.filled < read.view.byteLength) {
        const [head] = queue.items;
        const part = head.value.subarray(0, read.view.byteLength - read.filled);
        unfilled(read).set(part);
        read.filled += part.length;
        queue.total -= part.length;
        head.size -= part.length;
        head.value = head.value.subarray(part.length);
        if (head.size === 0) queue.shift();
      }
      if (read.filled >= read.least) this.completeRead(false);
    }
  }

  /** @param {boolean} done */
  completeRead(done) {
    const { view, filled, least, resolve } = this.reads.shift();
    const size = view?.BYTES_PER_ELEMENT ?? 1;
    const excess = filled % size;
    if (excess) {
      // Only whole elements are handed over; the rest is the start of the next read.
      const end = view.byteOffset + filled;
      this.queue.items.unshift({ value: new Uint8Array(view.buffer.slice(end - excess, end)), size: excess });
      this.queue.total += excess;
    }
    resolve({
      value: done && !least ? undefined : new view.constructor(view.buffer, view.byteOffset, Math.floor(filled / size)),
      done,
    });
  }

  endReads() {
    this.request = null;
    while (this.reads.length > 0) this.completeRead(true);
  }

  finish() {
    // The source may still answer the request that it holds, with no bytes.
    const { request } = this;
    super.finish();
    this.request = request;
  }

  currentRequest() {
    const [read] = this.reads;
    if (!read) return this.state === 'closed' ? this.request : null;
    if (!read.view && this.chunkSize) Object.assign(read, { view: new Uint8Array(this.chunkSize), filled: 0 });
    if (read.view && !this.request) {
      this.request = Object.create(ReadableStreamBYOBRequest.prototype);
      requestState.set(this.request, { stream: this, view: unfilled(read) });
    }
    return this.request;
  }

  /** @param {any} error */
  rejectReads(error) {
    this.request = null;
    super.rejectReads(error);
  }
}

class ReadableByteStreamController {
  constructor() {
    illegal();
  }

  get byobRequest() {
    return controllerState(this).currentRequest();
  }

  get desiredSize() {
    return controllerState(this).desiredSize;
  }

  close() {
    const stream = controllerState(this);
    stream.currentRequest();
    stream.close();
  }

  /** @param {any} chunk */
  enqueue(chunk) {
    controllerState(this).enqueue(chunk);
  }

  /** @param {any} [error] */
  error(error = undefined) {
    controllerState(this).fail(error);
  }
}

class ReadableStreamBYOBRequest {
  constructor() {
    illegal();
  }

  get view() {
    const { stream, view } = requestState(this);
    return stream.request === this ? view : null;
  }

  /** @param {number} count */
  respond(count) {
    respond(this, Number(count));
  }

  /** @param {ArrayBufferView} view */
  respondWithNewView(view) {
    const own = requestState(this).view;
    if (view.byteLength > 0 && view.buffer !== own.buffer) own.set(take(view));
    respond(this, view.byteLength);
  }
}

/**
 * @param {ReadableStreamBYOBRequest} request
 * @param {number} count
 */
function respond(request, count) {
  const { stream, view } = requestState(request);
  if (stream.request !== request) throw new TypeError('Cannot respond to an invalidated ReadableStreamBYOBRequest');
  if ((stream.state === 'closed') !== (count === 0))
    throw new TypeError('bytesWritten must be 0 when, and only when, the stream is closed');
  if (!(count >= 0 && count <= view.length))
    throw new RangeError('available read buffer is too small for specified number of bytes');
  stream.request = null;
  if (count === 0) return;
  const [read] = stream.reads;
  read.filled += count;
  if (read.filled >= (read.least ?? 1)) stream.completeRead(false);
  stream.pullIfNeeded();
}

/**
 * The part of a read that describes the reader's own memory, which it takes over.
 * @param {any} view
 * @param {number} elements The fewest to wait for.
 */
function readInto(view, elements) {
  const size = view?.BYTES_PER_ELEMENT ?? 1;
  if (!(elements >= 1)) throw new TypeError('min must be greater than 0');
  if (view?.byteLength > 0 && elements * size > view.byteLength)
    throw new RangeError('min cannot exceed the length of the view');
  const { buffer, byteOffset, length } = take(view);
  return { view: new view.constructor(buffer, byteOffset, length / size), filled: 0, least: elements * size };
}

/** @param {ByteReadable} stream */
function byteController(stream) {
  const controller = Object.create(ReadableByteStreamController.prototype);
  controllerState.set(controller, stream);
  return controller;
}

expose({ ReadableByteStreamController, ReadableStreamBYOBRequest });
module.exports = { ByteReadable, byteController, readInto };
