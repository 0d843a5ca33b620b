// https://webidl.spec.whatwg.org/#BufferSource
const bufferLength = /** @type {() => number} */ (
  Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'byteLength')?.get
);

/**
 * Works across realms, unlike `instanceof`.
 * @param {any} value
 * @returns {value is ArrayBuffer}
 */
function isArrayBuffer(value) {
  if (typeof value !== 'object' || value === null) return false;
  try {
    bufferLength.call(value);
    return true;
  } catch {
    return false;
  }
}

/**
 * The bytes of a buffer or view, not copied; undefined for anything else.
 * @param {any} source
 * @returns {Uint8Array | undefined}
 */
function viewOf(source) {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  return isArrayBuffer(source) ? new Uint8Array(source) : undefined;
}

/** @param {Uint8Array[]} chunks */
function concatenate(chunks) {
  const whole = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

module.exports = { viewOf, concatenate };
