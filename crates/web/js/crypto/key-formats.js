// Keys as raw bytes, JSON Web Keys and SubjectPublicKeyInfo: https://w3c.github.io/webcrypto/#dfn-KeyFormat
const { domError } = require('../core/idl.js');
const { concatenate } = require('../encoding/bytes.js');
const { bytesOf, hashName } = require('./algorithms.js');

/** @typedef {{ type: string, algorithm: Record<string, any>, material: Uint8Array }} Imported */

/**
 * The size of a coordinate, in bytes.
 * @type {Record<string, number>}
 */
const CURVES = { 'P-256': 32, 'P-384': 48 };
const UNCOMPRESSED = 4;

const invalid = () => domError('DataError', 'The key data is not valid');
const unsupported = () => domError('NotSupportedError', 'Unsupported key format for algorithm');

/** @param {Uint8Array} bytes */
const toBase64Url = (bytes) => bytes.toBase64({ alphabet: 'base64url', omitPadding: true });

/** @param {any} text */
function fromBase64Url(text) {
  try {
    return Uint8Array.fromBase64(text, { alphabet: 'base64url' });
  } catch {
    throw invalid();
  }
}

/**
 * The contents of the DER elements that follow each other in `bytes`.
 * @param {Uint8Array | undefined} bytes
 */
function elementsOf(bytes) {
  const elements = [];
  for (let rest = bytes; rest?.length > 0;) {
    const extra = rest[1] > 0x7f ? rest[1] & 0x7f : 0;
    const start = 2 + extra;
    const end = start + (extra ? rest.subarray(2, start).reduce((length, byte) => length * 256 + byte, 0) : rest[1]);
    if (!(end <= rest.length)) throw invalid();
    elements.push(rest.subarray(start, end));
    rest = rest.subarray(end);
  }
  return elements;
}

/**
 * The key inside a SubjectPublicKeyInfo.
 * @param {any} data
 */
function subjectKey(data) {
  const [, bits] = elementsOf(elementsOf(bytesOf(data))[0]);
  if (!bits) throw invalid();
  return bits.slice(1);
}

/** @type {(name: string, parameters: any, format: string, data: any) => Imported} */
function importSecret(name, parameters, format, data) {
  if (format !== 'raw' && format !== 'jwk') throw unsupported();
  const material = format === 'raw' ? bytesOf(data).slice() : fromBase64Url(data.kty === 'oct' && data.k);
  const length = material.length * 8;
  if (name === 'HMAC') {
    if (length === 0) throw domError('DataError', 'HMAC key data must not be empty');
    return { type: 'secret', algorithm: { name, hash: { name: hashName(parameters.hash) }, length }, material };
  }
  if (!name.startsWith('AES')) return { type: 'secret', algorithm: { name }, material };
  if (length !== 128 && length !== 256) throw domError('DataError', 'AES key data must be 128 or 256 bits');
  return { type: 'secret', algorithm: { name, length }, material };
}

/** @type {(name: string, parameters: any, format: string, data: any) => Imported} */
function importPoint(name, { namedCurve }, format, data) {
  if (!Object.hasOwn(CURVES, namedCurve)) throw domError('NotSupportedError', 'Unrecognized namedCurve');
  let material;
  if (format === 'jwk')
    material = concatenate([Uint8Array.of(UNCOMPRESSED), fromBase64Url(data.x), fromBase64Url(data.y)]);
  else material = format === 'spki' ? subjectKey(data) : bytesOf(data).slice();
  if (material[0] !== UNCOMPRESSED || material.length !== 1 + 2 * CURVES[namedCurve]) throw invalid();
  return { type: 'public', algorithm: { name, namedCurve }, material };
}

/** @type {(name: string, parameters: any, format: string, data: any) => Imported} */
function importRsa(name, { hash }, format, data) {
  if (format === 'raw') throw unsupported();
  const numbers = format === 'jwk' ? [data.n, data.e].map(fromBase64Url) : elementsOf(elementsOf(subjectKey(data))[0]);
  if (numbers.length !== 2) throw invalid();
  const [material, publicExponent] = numbers.map((bytes) => bytes.slice(bytes.findIndex(Boolean)));
  const modulusLength = material.length * 8 - (Math.clz32(material[0]) - 24);
  return {
    type: 'public',
    algorithm: { name, hash: { name: hashName(hash) }, modulusLength, publicExponent },
    material,
  };
}

/** @type {(name: string, parameters: any, format: string, data: any) => Imported} */
function importMaterial(name, parameters, format, data) {
  if (!['raw', 'jwk', 'spki', 'pkcs8'].includes(format)) throw new TypeError(`Invalid keyFormat argument: ${format}`);
  if (format === 'pkcs8' || (format === 'jwk' && data.d))
    throw domError('NotSupportedError', 'Private keys are not supported');
  return (name === 'ECDSA' ? importPoint : name.startsWith('RSA') ? importRsa : importSecret)(
    name,
    parameters,
    format,
    data,
  );
}

/**
 * The members of a JSON Web Key that depend on its algorithm.
 * @param {import('./crypto-key.js').Key} key
 */
function webKeyMembers({ algorithm, material }) {
  const { name, namedCurve: crv, publicExponent } = algorithm;
  const bits = algorithm.hash?.name.slice(4);
  if (crv) {
    const middle = 1 + CURVES[crv];
    return { kty: 'EC', crv, x: toBase64Url(material.subarray(1, middle)), y: toBase64Url(material.subarray(middle)) };
  }
  if (publicExponent) {
    return {
      kty: 'RSA',
      alg: `${name === 'RSA-PSS' ? 'PS' : 'RS'}${bits}`,
      n: toBase64Url(material),
      e: toBase64Url(publicExponent),
    };
  }
  return {
    kty: 'oct',
    alg: name === 'HMAC' ? `HS${bits}` : `A${algorithm.length}${name.slice(4)}`,
    k: toBase64Url(material),
  };
}

/**
 * @param {string} format
 * @param {import('./crypto-key.js').Key} key
 * @returns {any}
 */
function exportMaterial(format, key) {
  if (!key.extractable) throw domError('InvalidAccessError', 'key is not extractable');
  if (format === 'raw' && !key.algorithm.publicExponent) return new Uint8Array(key.material).buffer;
  if (format !== 'jwk') throw unsupported();
  const members = Object.entries({ ...webKeyMembers(key), ext: true, key_ops: [...key.usages] });
  return Object.fromEntries(members.sort(([left], [right]) => (left < right ? -1 : 1)));
}

module.exports = { exportMaterial, importMaterial };
