// https://html.spec.whatwg.org/multipage/parsing.html#determining-the-character-encoding
/** As in Chromium, the search for a `<meta>` goes past this while it is in the head. */
const PRESCAN_BYTES = 1024;
const LONGEST_HEAD_BYTES = 1 << 16;
const HEAD_TAGS = /^(html|head|meta|link|base|object|noscript|script|style|title)$/i;
const MARKUP = /<!--[^]*?(?:-->|$)|<(script|style|title)\b[^]*?(?:<\/\1|$)|<\/?([a-z]\w*)((?:"[^"]*"|'[^']*'|[^>])*)/gi;
const ATTRIBUTE = /([^\s=/]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]\S*))/g;
/** @type {Record<string, string>} */
const BYTE_ORDER_MARKS = { '239,187,191': 'UTF-8', '254,255': 'UTF-16BE', '255,254': 'UTF-16LE' };

/** The encoding that a label stands for, if any. @param {string | null | undefined} label */
const named = (label) => (label ? native.encodingName(label) : null);

/** A declaration that could be read as ASCII cannot be in UTF-16. @param {string | undefined} label */
const declared = (label) => named(label)?.replace(/^UTF-16.*/, 'UTF-8');

/** @param {Uint8Array} bytes */
const markedIn = (bytes) =>
  BYTE_ORDER_MARKS[bytes.subarray(0, 3).join()] ?? BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()];

/** @param {Uint8Array} bytes @param {number} count */
const startOf = (bytes, count) => native.decode(bytes.subarray(0, count), 'latin1');

/** @param {Uint8Array} bytes */
const inXmlDeclaration = (bytes) =>
  declared(/^<\?xml\s[^>]*?encoding\s*=\s*["']([^"']+)/.exec(startOf(bytes, PRESCAN_BYTES))?.[1]);

/** @param {string} attributes */
function inMeta(attributes) {
  const pairs = Array.from(attributes.matchAll(ATTRIBUTE), ([, name, ...value]) => [
    name.toLowerCase(),
    value.join(''),
  ]);
  const { charset, content = '', 'http-equiv': header } = Object.fromEntries(pairs.reverse());
  const label = charset ?? (header?.toLowerCase() === 'content-type' ? content.replace(/.*?charset\s*=/is, '') : '');
  return declared(/[\w:.-]+/.exec(label)?.[0])?.replace('x-user-defined', 'windows-1252');
}

/** @param {Uint8Array} bytes */
function inHtml(bytes) {
  let isInHead = true;
  for (const { 2: tag = 'head', 3: attributes, index } of startOf(bytes, LONGEST_HEAD_BYTES).matchAll(MARKUP)) {
    isInHead &&= HEAD_TAGS.test(tag);
    if (!isInHead && index >= PRESCAN_BYTES) break;
    const found = tag.toLowerCase() === 'meta' && inMeta(attributes);
    if (found) return found;
  }
  return undefined;
}

/**
 * What the bytes or their header say, if anything.
 * @param {Uint8Array} bytes
 * @param {string | null | undefined} charset From the `Content-Type` header.
 * @param {string} type
 */
function statedEncoding(bytes, charset, type) {
  const inMarkup = () => (type === 'text/html' ? inHtml(bytes) : null) ?? inXmlDeclaration(bytes);
  return markedIn(bytes) ?? named(charset) ?? (/html$|xml$/.test(type) ? inMarkup() : null);
}

/**
 * @param {Uint8Array} bytes
 * @param {string | undefined} charset From the `Content-Type` header.
 * @param {string} type
 * @param {string} [inherited] That of a frame's parent, if it has the same origin.
 */
function decodeDocument(bytes, charset, type, inherited) {
  const isLegacy = type === 'text/html' || type === 'text/plain';
  const encoding =
    statedEncoding(bytes, charset, type) ?? (isLegacy ? (declared(inherited) ?? native.guessEncoding(bytes)) : 'UTF-8');
  return { encoding, text: native.decode(bytes, encoding) };
}

/**
 * https://drafts.csswg.org/css-syntax/#input-byte-stream
 * @param {Uint8Array} bytes
 * @param {string | undefined} charset From the `Content-Type` header.
 * @param {string} fallback That of what refers to the sheet.
 */
function decodeSheet(bytes, charset, fallback) {
  const rule = () => declared(/^@charset "([^"]*)";/.exec(startOf(bytes, PRESCAN_BYTES))?.[1]);
  const encoding = markedIn(bytes) ?? named(charset) ?? rule() ?? fallback;
  return { encoding, text: native.decode(bytes, encoding) };
}

/** For the file of a `<script>` or `<link>`, if that states none. @param {DomNode} element */
const fallbackEncoding = (element) => named(element.getAttribute('charset')) ?? encodingOf(element.ownerDocument);

/** @param {DomNode} document @returns {string} */
function encodingOf(document) {
  const owner = agent.realmOf(document);
  return (owner.document === document && owner.content.encoding) || 'UTF-8';
}

/**
 * https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#picking-an-encoding-for-the-form
 * @param {DomNode} form
 */
function formEncoding(form) {
  const labels = form.getAttribute('accept-charset')?.split(/[\s,]+/) ?? [];
  return [...labels, encodingOf(form.ownerDocument)].map(declared).find(Boolean) ?? 'UTF-8';
}

module.exports = {
  decodeDocument,
  decodeSheet,
  encodingOf,
  fallbackEncoding,
  formEncoding,
  named,
  statedEncoding,
};
