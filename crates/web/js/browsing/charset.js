// https://html.spec.whatwg.org/multipage/parsing.html#determining-the-character-encoding
const PRESCAN_BYTES = 1024;
const DECLARATION = /<meta\s[^>]*?charset\s*=\s*["']?\s*([\w-]+)|^<\?xml\s[^>]*?encoding\s*=\s*["']([\w-]+)/i;

/**
 * @param {Uint8Array} bytes
 * @param {string | undefined} charset From the `Content-Type` header.
 * @param {string} type
 */
function decodeDocument(bytes, charset, type) {
  const start = bytes.subarray(0, PRESCAN_BYTES);
  const fallback = type === 'text/html' || type === 'text/plain' ? 'windows-1252' : 'utf-8';
  const encoding = native.sniffEncoding(start, charset ?? declaredIn(start) ?? fallback);
  return { encoding, text: native.decode(bytes, encoding) };
}

/** @param {Uint8Array} start */
function declaredIn(start) {
  const found = DECLARATION.exec(native.decode(start, 'latin1').replace(/<!--[^]*?-->/g, ''));
  // A declaration that could be read as ASCII cannot be in UTF-16.
  return (found?.[1] ?? found?.[2])?.replace(/^utf-16.*/i, 'utf-8');
}

module.exports = { decodeDocument };
