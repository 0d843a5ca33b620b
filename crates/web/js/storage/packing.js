// Turns data that belongs to no realm, such as IndexedDB's tables, into what JSON can hold, and back.
// Each object gets one place in a list, so that shared references and circles survive.

/** @typedef {[type: string, content: any]} Packed */

const BYTES = /** @type {Record<string, any>} */ ({ Uint8Array, Uint8ClampedArray });

/**
 * @param {any} root
 * @returns {Packed[]}
 */
function pack(root) {
  const places = new Map([[root, 0]]);
  /** @param {any} value */
  function refer(value) {
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value === 'number' && Number.isFinite(value) && !Object.is(value, -0)) return value;
    if (typeof value !== 'object') return [typeof value, Object.is(value, -0) ? '-0' : String(value)];
    if (!places.has(value)) places.set(value, places.size);
    return ['object', places.get(value)];
  }
  /** @type {Packed[]} */
  const packed = [];
  // The loop also reaches the objects that it adds.
  for (const object of places.keys()) {
    const type = native.className(object);
    if (type === 'Array') packed.push([type, Array.from(object, refer)]);
    else if (type === 'Object') packed.push([type, Object.entries(object).map(([key, item]) => [key, refer(item)])]);
    else if (type === 'ArrayBuffer' || Object.hasOwn(BYTES, type))
      packed.push([type, new Uint8Array(object).toBase64()]);
    else throw new TypeError(`IndexedDB holds an object that cannot be saved (${type})`);
  }
  return packed;
}

/**
 * An object, still without what it refers to.
 * @param {Packed} packed
 */
function create([type, content]) {
  if (type === 'Array') return [];
  if (type === 'Object') return {};
  const { buffer } = Uint8Array.fromBase64(content);
  return type === 'ArrayBuffer' ? buffer : new BYTES[type](buffer);
}

/** @param {Packed[]} packed */
function unpack(packed) {
  const objects = packed.map(create);
  /** @param {any} item */
  function resolve(item) {
    if (!Array.isArray(item)) return item;
    const [type, content] = item;
    if (type === 'object') return objects[content];
    return type === 'bigint' ? BigInt(content) : type === 'number' ? Number(content) : undefined;
  }
  packed.forEach(([type, content], place) => {
    if (type === 'Array') for (const item of content) objects[place].push(resolve(item));
    if (type === 'Object') for (const [key, item] of content) objects[place][key] = resolve(item);
  });
  return objects[0];
}

module.exports = { pack, unpack };
