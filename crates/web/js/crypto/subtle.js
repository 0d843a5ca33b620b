// https://w3c.github.io/webcrypto/#subtlecrypto-interface
const { domError, expose, illegal } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { ALGORITHMS, HASHES, bytesOf, hashName, nameAmong } = require('./algorithms.js');
const { keyState, makeKey } = require('./crypto-key.js');
const { exportMaterial, importMaterial } = require('./key-formats.js');

class SubtleCrypto {
  constructor() {
    illegal();
  }

  /** @type {(algorithm: any, data: any) => Promise<ArrayBuffer>} */
  digest(algorithm, data) {
    return later(() => native.digest(hashName(algorithm), bytesOf(data)).buffer);
  }

  /** @type {(algorithm: any, key: any, data: any) => Promise<ArrayBuffer>} */
  encrypt(algorithm, key, data) {
    return later(() => cipher('encrypt', algorithm, key, data).buffer);
  }

  /** @type {(algorithm: any, key: any, data: any) => Promise<ArrayBuffer>} */
  decrypt(algorithm, key, data) {
    return later(() => cipher('decrypt', algorithm, key, data).buffer);
  }

  /** @type {(algorithm: any, key: any, data: any) => Promise<ArrayBuffer>} */
  sign(algorithm, key, data) {
    return later(() => permitted('sign', algorithm, key).sign(keyState(key), bytesOf(data)).buffer);
  }

  /** @type {(algorithm: any, key: any, signature: any, data: any) => Promise<boolean>} */
  verify(algorithm, key, signature, data) {
    return later(() => {
      const valid = permitted('verify', algorithm, key).verify(
        algorithm,
        keyState(key),
        bytesOf(signature),
        bytesOf(data),
      );
      if (valid === null) throw domError('NotSupportedError', 'These signature parameters are not supported');
      return valid;
    });
  }

  /** @type {(algorithm: any, extractable: boolean, usages: string[]) => Promise<any>} */
  generateKey(algorithm, extractable, usages) {
    return later(() =>
      importKey('raw', native.randomBytes(secretLength(algorithm) / 8), algorithm, extractable, usages),
    );
  }

  /** @type {(algorithm: any, key: any, length: number) => Promise<ArrayBuffer>} */
  deriveBits(algorithm, key, length = null) {
    return later(() => derive('deriveBits', algorithm, key, length).buffer);
  }

  /** @type {(algorithm: any, key: any, wanted: any, extractable: boolean, usages: string[]) => Promise<any>} */
  deriveKey(algorithm, key, wanted, extractable, usages) {
    return later(() =>
      importKey('raw', derive('deriveKey', algorithm, key, secretLength(wanted)), wanted, extractable, usages),
    );
  }

  /** @type {(format: string, data: any, algorithm: any, extractable: boolean, usages: string[]) => Promise<any>} */
  importKey(format, data, algorithm, extractable, usages) {
    return later(() => importKey(format, data, algorithm, extractable, usages));
  }

  /** @type {(format: string, key: any) => Promise<any>} */
  exportKey(format, key) {
    return later(() => exportMaterial(format, keyState(key)));
  }

  /** @type {(format: string, key: any, wrapper: any, algorithm: any) => Promise<ArrayBuffer>} */
  wrapKey(format, key, wrapper, algorithm) {
    return later(() => {
      const exported = exportMaterial(format, keyState(key));
      return cipher(
        'wrapKey',
        algorithm,
        wrapper,
        format === 'jwk' ? native.encode(JSON.stringify(exported)) : exported,
      ).buffer;
    });
  }

  /** @type {(format: string, data: any, wrapper: any, algorithm: any, wanted: any, extractable: boolean, usages: string[]) => Promise<any>} */
  unwrapKey(format, data, wrapper, algorithm, wanted, extractable, usages) {
    return later(() => {
      const bytes = cipher('unwrapKey', algorithm, wrapper, data);
      return importKey(
        format,
        format === 'jwk' ? JSON.parse(native.decode(bytes, 'utf-8')) : bytes,
        wanted,
        extractable,
        usages,
      );
    });
  }
}

/**
 * Works now, while the caller's buffers are as it gave them, and delivers in a task.
 * @param {() => any} operation
 */
function later(operation) {
  return new Promise((resolve) => {
    const result = operation();
    queueTask(() => resolve(result));
  });
}

/**
 * The algorithm, if the key may be used with it for this.
 * @param {string} usage
 * @param {any} parameters
 * @param {any} key
 */
function permitted(usage, parameters, key) {
  const { algorithm, usages } = keyState(key);
  const name = nameAmong(parameters, Object.keys(ALGORITHMS));
  if (algorithm.name !== name) throw domError('InvalidAccessError', 'key.algorithm does not match that of operation');
  if (!usages.includes(usage)) throw domError('InvalidAccessError', 'key.usages does not permit this operation');
  return ALGORITHMS[name];
}

/** @param {Uint8Array | null} output */
function succeeded(output) {
  if (!output) throw domError('OperationError');
  return output;
}

/** @type {(usage: string, parameters: any, key: any, data: any) => Uint8Array} */
function cipher(usage, parameters, key, data) {
  const encrypt = usage === 'encrypt' || usage === 'wrapKey';
  return succeeded(permitted(usage, parameters, key).cipher(parameters, keyState(key), bytesOf(data), encrypt));
}

/** @type {(usage: string, parameters: any, key: any, bits: number | null) => Uint8Array} */
function derive(usage, parameters, key, bits) {
  const algorithm = permitted(usage, parameters, key);
  return succeeded(bits === null || bits % 8 ? null : algorithm.derive(parameters, keyState(key), bits / 8));
}

/**
 * The length in bits of a new secret key.
 * @param {any} parameters
 */
function secretLength(parameters) {
  if (nameAmong(parameters, ['HMAC', 'AES-CBC', 'AES-CTR', 'AES-GCM']) === 'HMAC') {
    return parameters.length ?? HASHES[hashName(parameters.hash)];
  }
  const length = Number(parameters.length);
  if (length !== 128 && length !== 256) throw domError('OperationError', 'AES key length must be 128 or 256 bits');
  return length;
}

/** @type {(format: string, data: any, parameters: any, extractable: boolean, wanted: Iterable<string>) => any} */
function importKey(format, data, parameters, extractable, [...wanted]) {
  const name = nameAmong(parameters, Object.keys(ALGORITHMS));
  const imported = importMaterial(name, parameters, format, data);
  const usages = ALGORITHMS[name].usages.filter((usage) => wanted.includes(usage));
  if (wanted.some((usage) => !usages.includes(usage)))
    throw domError('SyntaxError', 'Cannot create a key using the specified key usages.');
  if (imported.type === 'secret' && usages.length === 0)
    throw domError('SyntaxError', 'Usages cannot be empty when creating a key.');
  if (extractable && ALGORITHMS[name].derive) throw domError('SyntaxError', 'KDF keys must set extractable=false');
  return makeKey({ ...imported, extractable: Boolean(extractable), usages });
}

expose({ SubtleCrypto });
module.exports = { subtle: Object.create(SubtleCrypto.prototype) };
