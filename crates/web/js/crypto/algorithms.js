// https://w3c.github.io/webcrypto/#algorithm-overview
const { domError } = require('../core/idl.js');
const { concatenate, viewOf } = require('../encoding/bytes.js');

/** @typedef {import('./crypto-key.js').Key} Key */

/**
 * The block size of each hash, in bits.
 * @type {Record<string, number>}
 */
const HASHES = { 'SHA-1': 512, 'SHA-256': 512, 'SHA-384': 1024, 'SHA-512': 1024 };
const CIPHER_USAGES = ['encrypt', 'decrypt', 'wrapKey', 'unwrapKey'];
const DERIVING_USAGES = ['deriveKey', 'deriveBits'];
const TAG_LENGTHS = [32, 64, 96, 104, 112, 120, 128];

/** @param {any} value */
function bytesOf(value) {
  const bytes = viewOf(value);
  if (!bytes) throw new TypeError("The provided value is not of type '(ArrayBuffer or ArrayBufferView)'.");
  return bytes;
}

/**
 * @param {any} algorithm
 * @param {string[]} known
 */
function nameAmong(algorithm, known) {
  const given = typeof algorithm === 'string' ? algorithm : algorithm?.name;
  if (given === undefined) throw new TypeError('Algorithm: name: Missing or not a string');
  const name = known.find((name) => name.toUpperCase() === `${given}`.toUpperCase());
  if (!name) throw domError('NotSupportedError', 'Algorithm: Unrecognized name');
  return name;
}

/** @param {any} algorithm */
const hashName = (algorithm) => nameAmong(algorithm, Object.keys(HASHES));

/**
 * https://www.rfc-editor.org/rfc/rfc5869#section-2
 * @param {any} parameters
 * @param {Key} key
 * @param {number} length
 */
function hkdf({ hash, salt, info }, key, length) {
  const name = hashName(hash);
  const secret = native.hmac(name, bytesOf(salt), key.material);
  if (length > 255 * secret.length) return null;
  /** @type {Uint8Array[]} */
  const blocks = [];
  while (blocks.length * secret.length < length) {
    blocks.push(
      native.hmac(name, secret, concatenate([...blocks.slice(-1), bytesOf(info), Uint8Array.of(blocks.length + 1)])),
    );
  }
  return concatenate(blocks).slice(0, length);
}

/**
 * @param {Key} key
 * @param {Uint8Array} signature
 * @param {Uint8Array} data
 */
const verifyRsa = ({ algorithm: { name, hash, publicExponent }, material }, signature, data) =>
  native.verifyRsa(name === 'RSA-PSS', hash.name, material, publicExponent, signature, data);

/**
 * An operation gives null when it fails.
 * @typedef {object} Algorithm
 * @property {string[]} usages
 * @property {(parameters: any, key: Key, data: Uint8Array, encrypt: boolean) => Uint8Array | null} [cipher]
 * @property {(key: Key, data: Uint8Array) => Uint8Array} [sign]
 * @property {(parameters: any, key: Key, signature: Uint8Array, data: Uint8Array) => boolean | null} [verify]
 * @property {(parameters: any, key: Key, length: number) => Uint8Array | null} [derive]
 */

/** @type {Record<string, Algorithm>} */
const ALGORITHMS = {
  'AES-CBC': {
    usages: CIPHER_USAGES,
    cipher: ({ iv }, key, data, encrypt) => native.aesCbc(encrypt, key.material, bytesOf(iv), data),
  },
  'AES-CTR': {
    usages: CIPHER_USAGES,
    cipher: ({ counter, length }, key, data) => native.aesCtr(key.material, bytesOf(counter), length, data),
  },
  'AES-GCM': {
    usages: CIPHER_USAGES,
    cipher: ({ iv, additionalData = new Uint8Array(), tagLength = 128 }, key, data, encrypt) =>
      TAG_LENGTHS.includes(Number(tagLength))
        ? native.aesGcm(encrypt, key.material, bytesOf(iv), bytesOf(additionalData), tagLength / 8, data)
        : null,
  },
  HMAC: {
    usages: ['sign', 'verify'],
    sign: (key, data) => native.hmac(key.algorithm.hash.name, key.material, data),
    verify: (_, key, signature, data) => ALGORITHMS.HMAC.sign(key, data).toHex() === signature.toHex(),
  },
  HKDF: { usages: DERIVING_USAGES, derive: hkdf },
  PBKDF2: {
    usages: DERIVING_USAGES,
    derive: ({ hash, salt, iterations }, key, length) =>
      native.pbkdf2(hashName(hash), key.material, bytesOf(salt), iterations, length),
  },
  ECDSA: {
    usages: ['verify'],
    verify: ({ hash }, key, signature, data) => native.verifyEcdsa(hashName(hash), key.material, signature, data),
  },
  'RSASSA-PKCS1-v1_5': { usages: ['verify'], verify: (_, key, signature, data) => verifyRsa(key, signature, data) },
  'RSA-PSS': {
    usages: ['verify'],
    verify: ({ saltLength }, key, signature, data) =>
      key.algorithm.hash.name === `SHA-${saltLength * 8}` ? verifyRsa(key, signature, data) : null,
  },
};

module.exports = { ALGORITHMS, HASHES, bytesOf, hashName, nameAmong };
