/** A cipher gives null when its input is unfit, and a verifier when it lacks the algorithm. */
interface Native {
  digest(hash: string, data: Uint8Array): Uint8Array;
  hmac(hash: string, key: Uint8Array, data: Uint8Array): Uint8Array;
  pbkdf2(hash: string, secret: Uint8Array, salt: Uint8Array, iterations: number, length: number): Uint8Array | null;
  aesCtr(key: Uint8Array, counter: Uint8Array, bits: number, data: Uint8Array): Uint8Array | null;
  aesCbc(encrypt: boolean, key: Uint8Array, iv: Uint8Array, data: Uint8Array): Uint8Array | null;
  aesGcm(
    encrypt: boolean,
    key: Uint8Array,
    iv: Uint8Array,
    extra: Uint8Array,
    tag: number,
    data: Uint8Array,
  ): Uint8Array | null;
  verifyEcdsa(hash: string, point: Uint8Array, signature: Uint8Array, data: Uint8Array): boolean | null;
  verifyRsa(
    pss: boolean,
    hash: string,
    n: Uint8Array,
    e: Uint8Array,
    signature: Uint8Array,
    data: Uint8Array,
  ): boolean | null;
}
