// https://w3c.github.io/webappsec-subresource-integrity/
const HASH = /^sha(256|384|512)-([\w+/-]+)/i;

/**
 * @param {string} expression Such as `sha256-…`.
 * @param {Uint8Array} bytes
 */
function hashMatches(expression, bytes) {
  const [, bits, expected] = HASH.exec(expression) ?? [];
  if (!bits) return false;
  const actual = /** @type {any} */ (native.digest(`SHA-${bits}`, bytes)).toBase64({ omitPadding: true });
  return actual === expected.replaceAll('-', '+').replaceAll('_', '/');
}

/**
 * Only the strongest kind of hash in the list counts.
 * @param {string} list
 * @param {Uint8Array} bytes
 */
function isIntact(list, bytes) {
  const hashes = list.split(/\s+/).filter((hash) => HASH.test(hash));
  const strongest = hashes
    .map((hash) => hash.slice(0, 6))
    .sort()
    .at(-1);
  return hashes.length === 0 || hashes.some((hash) => hash.startsWith(strongest) && hashMatches(hash, bytes));
}

module.exports = { hashMatches, isIntact };
