// https://html.spec.whatwg.org/multipage/parsing.html#determining-the-character-encoding
const PRESCAN_BYTES = 1024;
const DECLARATION = /<meta\s[^>]*?charset\s*=\s*["']?\s*([\w-]+)|^<\?xml\s[^>]*?encoding\s*=\s*["']([\w-]+)/i;

/**
 * @param {Uint8Array} bytes
 * @param {string | undefined} charset From the `Content-Type` header.
 * @param {string} type
 */
function decodeDocument(bytes, charset, type) {
  if (charset) return native.decode(bytes, charset);
  const found = DECLARATION.exec(native.decode(bytes.subarray(0, PRESCAN_BYTES), 'latin1').replace(/<!--[^]*?-->/g, ''));
  const declared = found?.[1] ?? found?.[2];
  // A declaration that could be read as ASCII cannot be in UTF-16.
  if (declared) return native.decode(bytes, /^utf-16/i.test(declared) ? 'utf-8' : declared);
  return native.decode(bytes, type === 'text/html' || type === 'text/plain' ? 'windows-1252' : 'utf-8');
}

module.exports = { decodeDocument };
