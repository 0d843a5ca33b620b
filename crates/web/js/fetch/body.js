// https://fetch.spec.whatwg.org/#concept-body
// Most bodies are read whole, so a ReadableStream is made only when the page asks for one.
const { builtin } = require('../core/idl.js');
const { concatenate, viewOf } = require('../encoding/bytes.js');
const { extractBytes, tagOf } = require('./extract.js');

/** Bytes as they arrive. A body and its clones share one. */
class Source {
  /** @type {(Uint8Array | null)[]} */
  chunks = [];
  /** @type {'open' | 'ended' | 'failed'} */
  state = 'open';
  /** @type {unknown} */
  error = undefined;
  readers = 1;
  shared = false;
  /** @type {(() => void)[]} */
  waiting = [];

  /** @param {() => void} [stop] Called when every reader has given up. */
  constructor(stop = undefined) {
    this.stop = stop;
  }

  /** @param {Uint8Array} bytes */
  push(bytes) {
    if (bytes.length > 0) this.chunks.push(bytes);
    this.wake();
  }

  end() {
    this.state = 'ended';
    this.wake();
  }

  /** @param {unknown} error */
  fail(error) {
    this.state = 'failed';
    this.error = error;
    this.wake();
  }

  wake() {
    for (const resume of this.waiting.splice(0)) resume();
  }

  /** @returns {Promise<void>} */
  changed() {
    return new Promise((resolve) => this.waiting.push(resolve));
  }
}

class Body {
  used = false;

  /**
   * @param {Source | null} source
   * @param {any} [stream] Once there is one, the bytes come through it.
   */
  constructor(source, stream = null) {
    this.source = source;
    this.stream = stream;
  }

  get disturbed() {
    return this.used || (this.stream !== null && require('../streams/readable-stream.js').isDisturbed(this.stream));
  }

  get unusable() {
    return this.disturbed || Boolean(this.stream?.locked);
  }

  /** The whole content, if it is at hand. */
  get bytes() {
    const { source } = this;
    if (this.stream || source?.state !== 'ended') return null;
    const chunks = /** @type {Uint8Array[]} */ (source.chunks);
    return chunks.length === 1 ? chunks[0] : concatenate(chunks);
  }

  toStream() {
    if (this.stream) return this.stream;
    const stream = streamFrom(/** @type {Source} */ (this.source));
    if (this.used) stream.getReader();
    return (this.stream = stream);
  }

  clone() {
    if (this.stream) {
      const [kept, given] = this.stream.tee();
      this.stream = kept;
      return new Body(null, given);
    }
    const source = /** @type {Source} */ (this.source);
    source.readers++;
    source.shared = true;
    return new Body(source);
  }

  /** Hands the content to a new body, and leaves this one used. */
  transfer() {
    this.used = true;
    return new Body(this.source, this.stream);
  }

  /**
   * https://fetch.spec.whatwg.org/#body-fully-read
   * @returns {Promise<Uint8Array>} Bytes that must not be changed.
   */
  async readAll() {
    this.used = true;
    if (this.stream) return drain(this.stream.getReader());
    const source = /** @type {Source} */ (this.source);
    while (source.state === 'open') await source.changed();
    if (source.state === 'failed') throw source.error;
    const chunks = /** @type {Uint8Array[]} */ (source.chunks);
    return chunks.length === 1 ? chunks[0] : concatenate(chunks);
  }
}

/** @param {Source} source */
function streamFrom(source) {
  const ReadableStream = builtin('ReadableStream');
  let next = 0;
  let cancelled = false;
  return new ReadableStream({
    type: 'bytes',
    /** @param {any} controller */
    async pull(controller) {
      while (source.state === 'open' && next === source.chunks.length) await source.changed();
      if (cancelled) return;
      if (source.state === 'failed') throw source.error;
      const chunk = source.chunks[next];
      if (!chunk) {
        controller.close();
        controller.byobRequest?.respond(0);
        return;
      }
      if (!source.shared) source.chunks[next] = null;
      next++;
      controller.enqueue(chunk.slice());
    },
    cancel() {
      cancelled = true;
      if (--source.readers === 0) source.stop?.();
    },
  });
}

/** @param {any} reader */
async function drain(reader) {
  const chunks = [];
  for (let result = await reader.read(); !result.done; result = await reader.read()) {
    const chunk = tagOf(result.value) === 'Uint8Array' && viewOf(result.value);
    if (!chunk) throw new TypeError('The body holds something other than a Uint8Array.');
    chunks.push(chunk);
  }
  return concatenate(chunks);
}

/**
 * https://fetch.spec.whatwg.org/#concept-bodyinit-extract
 * @param {unknown} value
 */
function extractBody(value) {
  if (tagOf(value) === 'ReadableStream') {
    const body = new Body(null, value);
    if (body.unusable) throw new TypeError('The body stream is disturbed or locked.');
    return { body, type: null };
  }
  const { bytes, type } = extractBytes(value);
  const source = new Source();
  source.push(bytes);
  source.end();
  return { body: new Body(source), type };
}

module.exports = { Body, Source, extractBody };
