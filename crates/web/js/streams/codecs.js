// https://encoding.spec.whatwg.org/#interface-textdecoderstream and https://compression.spec.whatwg.org/
const { builtin, expose, partial, slot } = require('../core/idl.js');
const { concatenate, viewOf } = require('../encoding/bytes.js');
const { Transform } = require('./transform-stream.js');

/** @type {Slot<InstanceType<typeof Transform>>} */
const transformOf = slot('GenericTransformStream');
/** @type {Slot<any>} */
const decoderOf = slot('TextDecoderStream');

/**
 * A transform that passes on whatever its two steps return, unless that is empty.
 * @param {(chunk: any) => string | Uint8Array | void} step
 * @param {() => string | Uint8Array} last
 */
function codec(step, last) {
  const emit = (/** @type {any} */ output) => output?.length > 0 && transform.enqueue(output);
  const transform = new Transform(
    { transform: (/** @type {any} */ chunk) => emit(step(chunk)), flush: () => emit(last()) },
    {},
    {},
  );
  return transform;
}

class TextDecoderStream {
  /** @param {any} [options] */
  constructor(label = 'utf-8', options = undefined) {
    const decoder = decoderOf.set(this, new (builtin('TextDecoder'))(label, options));
    transformOf.set(
      this,
      codec(
        (chunk) => decoder.decode(chunk ?? null, { stream: true }),
        () => decoder.decode(),
      ),
    );
  }

  get encoding() {
    return decoderOf(this).encoding;
  }

  get fatal() {
    return decoderOf(this).fatal;
  }

  get ignoreBOM() {
    return decoderOf(this).ignoreBOM;
  }
}

class TextEncoderStream {
  constructor() {
    let leadSurrogate = '';
    const encode = (/** @type {any} */ chunk) => {
      const text = `${leadSurrogate}${chunk}`;
      leadSurrogate = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      return native.encode(text.slice(0, text.length - leadSurrogate.length));
    };
    transformOf.set(
      this,
      codec(encode, () => native.encode(leadSurrogate)),
    );
  }

  get encoding() {
    return 'utf-8';
  }
}

/**
 * Gathers the whole input, and converts it when the stream closes.
 * @param {string} format
 * @param {(format: string, input: Uint8Array) => Uint8Array | null} convert
 */
function compression(format, convert) {
  if (!['gzip', 'deflate', 'deflate-raw'].includes(format))
    throw new TypeError(`Unsupported compression format: '${format}'`);
  /** @type {Uint8Array[]} */
  const chunks = [];
  const gather = (/** @type {any} */ chunk) => {
    const bytes = viewOf(chunk);
    if (!bytes) throw new TypeError("The provided value is not of type '(ArrayBuffer or ArrayBufferView)'.");
    chunks.push(bytes.slice());
  };
  return codec(gather, () => {
    const output = convert(format, concatenate(chunks));
    if (!output) throw new TypeError('The compressed data was not valid.');
    return output;
  });
}

class CompressionStream {
  /** @param {string} format */
  constructor(format) {
    transformOf.set(this, compression(`${format}`, native.compress));
  }
}

class DecompressionStream {
  /** @param {string} format */
  constructor(format) {
    transformOf.set(this, compression(`${format}`, native.decompress));
  }
}

partial(['CompressionStream', 'DecompressionStream', 'TextDecoderStream', 'TextEncoderStream'], {
  get readable() {
    return transformOf(this).readable;
  },

  get writable() {
    return transformOf(this).writable;
  },
});

expose({ CompressionStream, DecompressionStream, TextDecoderStream, TextEncoderStream });
