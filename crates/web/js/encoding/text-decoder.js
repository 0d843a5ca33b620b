// https://encoding.spec.whatwg.org/#interface-textdecoder
const { expose, slot } = require('../core/idl.js');
const { concatenate, viewOf } = require('./bytes.js');

const NOTHING = new Uint8Array(0);

/**
 * `pending` is the unfinished character at the end of the last chunk.
 * @type {Slot<{ encoding: string, fatal: boolean, ignoreBOM: boolean, pending: Uint8Array, started: boolean }>}
 */
const state = slot('TextDecoder');

class TextDecoder {
  /** @param {{ fatal?: boolean, ignoreBOM?: boolean } | null} [options] */
  constructor(label = 'utf-8', options = undefined) {
    const encoding = native.encodingName(`${label}`)?.toLowerCase();
    if (!encoding) {
      throw new RangeError(`Failed to construct 'TextDecoder': The encoding label provided ('${label}') is invalid.`);
    }
    state.set(this, {
      encoding,
      fatal: Boolean(options?.fatal),
      ignoreBOM: Boolean(options?.ignoreBOM),
      pending: NOTHING,
      started: false,
    });
  }

  get encoding() {
    return state(this).encoding;
  }

  get fatal() {
    return state(this).fatal;
  }

  get ignoreBOM() {
    return state(this).ignoreBOM;
  }

  /**
   * @param {any} [input]
   * @param {{ stream?: boolean } | null} [options]
   */
  decode(input = undefined, options = undefined) {
    const decoder = state(this);
    const { encoding, pending, started } = decoder;
    const chunk = input === undefined ? NOTHING : viewOf(input);
    if (!chunk) throw decodeError("The provided value is not of type '(ArrayBuffer or ArrayBufferView)'.");

    const stream = Boolean(options?.stream);
    const bytes = pending.length > 0 ? concatenate([pending, chunk]) : chunk;
    const end = bytes.length - (stream ? native.incompleteTail(bytes, encoding) : 0);
    const text = native.decodeAs(bytes.subarray(0, end), encoding, decoder.fatal);
    decoder.pending = end < bytes.length ? bytes.slice(end) : NOTHING;
    decoder.started = stream && (started || Boolean(text));
    if (text === null) throw decodeError('The encoded data was not valid.');
    return !started && !decoder.ignoreBOM && text[0] === '\ufeff' ? text.slice(1) : text;
  }
}

/** @param {string} reason */
const decodeError = (reason) => new TypeError(`Failed to execute 'decode' on 'TextDecoder': ${reason}`);

expose({ TextDecoder });
module.exports = { TextDecoder };
