// https://html.spec.whatwg.org/multipage/parsing.html#determining-the-character-encoding
const PRESCAN_BYTES = 1024;
const DECLARATION = /<meta\s[^>]*?charset\s*=\s*["']?\s*([\w-]+)|^<\?xml\s[^>]*?encoding\s*=\s*["']([\w-]+)/i;
/** @type {Record<string, string>} */
const BYTE_ORDER_MARKS = { '239,187,191': 'utf-8', '254,255': 'utf-16be', '255,254': 'utf-16le' };
/** @type {Record<string, string>} */
const MIXED_CASE = { big5: 'Big5', shift_jis: 'Shift_JIS' };

/**
 * @param {Uint8Array} bytes
 * @param {string | undefined} charset From the `Content-Type` header.
 * @param {string} type
 */
function decodeDocument(bytes, charset, type) {
  const start = bytes.subarray(0, PRESCAN_BYTES);
  const fallback = type === 'text/html' || type === 'text/plain' ? 'windows-1252' : 'utf-8';
  const encoding = nameOf(markedIn(start) ?? charset ?? declaredIn(start) ?? fallback);
  return { encoding, text: native.decode(bytes, encoding) };
}

/**
 * https://encoding.spec.whatwg.org/#names-and-labels
 * @param {string} label
 */
function nameOf(label) {
  const name = native.encodingName(label) ?? 'utf-8';
  return MIXED_CASE[name] ?? (/^(utf|iso|ibm|koi|euc|gbk)/.test(name) ? name.toUpperCase() : name);
}

/** @param {Uint8Array} start */
const markedIn = (start) =>
  BYTE_ORDER_MARKS[start.subarray(0, 3).join()] ?? BYTE_ORDER_MARKS[start.subarray(0, 2).join()];

/** @param {Uint8Array} start */
function declaredIn(start) {
  const found = DECLARATION.exec(native.decode(start, 'latin1').replace(/<!--[^]*?-->/g, ''));
  // A declaration that could be read as ASCII cannot be in UTF-16.
  return (found?.[1] ?? found?.[2])?.replace(/^utf-16.*/i, 'utf-8');
}

module.exports = { decodeDocument };
