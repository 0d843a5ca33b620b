// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data
const { concatenate } = require('../encoding/bytes.js');
const { decodeUtf8 } = require('../fetch/extract.js');
const { parameter } = require('../fetch/header-list.js');

/** @typedef {import('./form-data.js').Entries} Entries */

/** @param {string} text */
const withCrlf = (text) => text.replace(/\r\n?|\n/g, '\r\n');

/** @param {string} text */
const escapeName = (text) => text.replace(/["\r\n]/g, encodeURIComponent);

/** @param {Entries} entries */
function encodeMultipart(entries, encoding = 'UTF-8') {
  const random = () => Math.random().toString(36).slice(2, 10).padEnd(8, '0');
  const boundary = `----WebKitFormBoundary${random()}${random()}`;
  const chunks = entries.flatMap(([name, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name="${escapeName(withCrlf(name))}"`;
    if (typeof value === 'string') return [native.encodeAs(`${head}\r\n\r\n${withCrlf(value)}\r\n`, encoding)];
    const file = `; filename="${escapeName(value.name)}"\r\nContent-Type: ${value.type || 'application/octet-stream'}`;
    const bytes = /** @type {Uint8Array} */ (require('../file/blob.js').bytesOf(value));
    return [native.encodeAs(`${head}${file}\r\n\r\n`, encoding), bytes, native.encode('\r\n')];
  });
  chunks.push(native.encode(`--${boundary}--\r\n`));
  return {
    bytes: concatenate(chunks),
    type: `multipart/form-data; boundary=${boundary}`,
  };
}

/**
 * @param {Uint8Array} bytes
 * @param {string} boundary
 * @returns {Entries | null}
 */
function parseMultipart(bytes, boundary) {
  // One character for each byte, so that offsets in the text are offsets in the bytes.
  const text = `\r\n${native.decodeAs(bytes, 'windows-1252', false)}`;
  const delimiter = `\r\n--${boundary}`;
  /** @type {Entries} */
  const entries = [];
  for (let start = text.indexOf(delimiter); start >= 0;) {
    if (text.startsWith('--', start + delimiter.length)) return entries;
    const gap = text.indexOf('\r\n\r\n', start + delimiter.length);
    const end = text.indexOf(delimiter, gap + 4);
    if (gap < 0 || end < 0) return null;
    const head = decodeUtf8(bytes.subarray(start, gap - 2));
    const content = bytes.slice(gap + 2, end - 2);
    const [name, filename] = [parameter(head, 'name'), parameter(head, 'filename')];
    if (name === null) return null;
    const type = /^content-type:\s*(.*)$/im.exec(head)?.[1] ?? 'text/plain';
    const { makeFile } = require('../file/blob.js');
    entries.push([name, filename === null ? decodeUtf8(content) : makeFile(content, filename, type)]);
    start = end;
  }
  return null;
}

module.exports = { encodeMultipart, parseMultipart };
