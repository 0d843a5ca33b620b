// https://drafts.fxtf.org/geometry/#DOMMatrix
const { domError, expose, globals, slot } = require('../core/idl.js');
const { DOMPoint } = require('./dom-point.js');
const { pick } = require('./fields.js');
const math = require('./matrix-math.js');

const IDENTITY = math.identity();
const NAMES = IDENTITY.map((_, index) => `m${(index >> 2) + 1}${(index & 3) + 1}`);
/** @type {Record<string, number>} */
const ALIASES = { a: 0, b: 1, c: 4, d: 5, e: 12, f: 13 };
const FLAT = Object.values(ALIASES);

/** @type {Slot<{ elements: number[], is2D: boolean }>} */
const state = slot('DOMMatrix');

/** @param {number[]} elements */
const isFlat = (elements) => elements.every((value, index) => FLAT.includes(index) || value === IDENTITY[index]);

/** @param {any} init */
function initialState(init) {
  if (init === undefined) return { elements: math.identity(), is2D: true };
  if (typeof init !== 'object' || !init?.[Symbol.iterator]) {
    const parsed = math.parse(`${init}`);
    if (!parsed) throw domError('SyntaxError', `Failed to parse '${init}'.`);
    return parsed;
  }
  const values = Array.from(init, Number);
  if (values.length === 6) return { elements: math.from2D(values), is2D: true };
  if (values.length === 16) return { elements: values, is2D: false };
  throw new TypeError('The sequence must contain 6 elements for a 2D matrix or 16 elements for a 3D matrix.');
}

/**
 * https://drafts.fxtf.org/geometry/#matrix-validate-and-fixup
 * @param {any} init
 */
function fromDictionary(init) {
  const elements = NAMES.map((name, index) => +(init?.[name] ?? IDENTITY[index]));
  for (const [alias, index] of Object.entries(ALIASES)) elements[index] = +(init?.[alias] ?? elements[index]);
  return { elements, is2D: Boolean(init?.is2D ?? true) && isFlat(elements) };
}

/**
 * @param {DOMMatrix} matrix
 * @param {number[][]} factors
 */
function append(matrix, ...factors) {
  const own = state(matrix);
  own.elements = factors.reduce(math.multiply, own.elements);
  own.is2D &&= factors.every(isFlat);
  return matrix;
}

class DOMMatrixReadOnly {
  /** @param {any} [init] */
  constructor(init = undefined) {
    state.set(this, initialState(init));
  }

  /**
   * @param {any} [other]
   * @returns {any}
   */
  static fromMatrix(other) {
    const matrix = new this();
    Object.assign(state(matrix), fromDictionary(other));
    return matrix;
  }

  /** @param {Float32Array} array */
  static fromFloat32Array(array) {
    return new this(array);
  }

  /** @param {Float64Array} array */
  static fromFloat64Array(array) {
    return new this(array);
  }

  get is2D() {
    return state(this).is2D;
  }

  get isIdentity() {
    return state(this).elements.every((value, index) => value === IDENTITY[index]);
  }

  flipX() {
    return append(DOMMatrix.fromMatrix(this), math.scaling(-1, 1));
  }

  flipY() {
    return append(DOMMatrix.fromMatrix(this), math.scaling(1, -1));
  }

  scaleNonUniform(x = 1, y = 1) {
    return append(DOMMatrix.fromMatrix(this), math.scaling(x, y));
  }

  inverse() {
    return DOMMatrix.fromMatrix(this).invertSelf();
  }

  /** @param {any} [point] */
  transformPoint(point) {
    const { x = 0, y = 0, z = 0, w = 1 } = point ?? {};
    return new DOMPoint(...math.multiply(state(this).elements, [x, y, z, w]));
  }

  toFloat32Array() {
    return new Float32Array(state(this).elements);
  }

  toFloat64Array() {
    return new Float64Array(state(this).elements);
  }

  toJSON() {
    return pick(this, [...Object.keys(ALIASES), ...NAMES, 'is2D', 'isIdentity']);
  }

  toString() {
    const { elements, is2D } = state(this);
    if (!elements.every(Number.isFinite)) throw domError('InvalidStateError', 'The matrix is not finite.');
    return is2D ? `matrix(${FLAT.map((index) => elements[index]).join(', ')})` : `matrix3d(${elements.join(', ')})`;
  }
}

class DOMMatrix extends DOMMatrixReadOnly {
  /** @param {any} [other] */
  multiplySelf(other) {
    const { elements, is2D } = fromDictionary(other);
    state(this).is2D &&= is2D;
    return append(this, elements);
  }

  /** @param {any} [other] */
  preMultiplySelf(other) {
    Object.assign(state(this), state(DOMMatrix.fromMatrix(other).multiplySelf(this)));
    return this;
  }

  translateSelf(x = 0, y = 0, z = 0) {
    return append(this, math.translation(x, y, z));
  }

  scaleSelf(x = 1, y = x, z = 1, originX = 0, originY = 0, originZ = 0) {
    const back = math.translation(-originX, -originY, -originZ);
    return append(this, math.translation(originX, originY, originZ), math.scaling(x, y, z), back);
  }

  scale3dSelf(factor = 1, originX = 0, originY = 0, originZ = 0) {
    return this.scaleSelf(factor, factor, factor, originX, originY, originZ);
  }

  /** @param {number[]} angles About z if there is one; otherwise about x, y and z. */
  rotateSelf(...angles) {
    const [x = 0, y = 0, z = 0] = angles.length === 1 ? [0, 0, angles[0]] : angles;
    return append(this, math.rotation(0, 0, 1, z), math.rotation(0, 1, 0, y), math.rotation(1, 0, 0, x));
  }

  rotateFromVectorSelf(x = 0, y = 0) {
    return this.rotateSelf((Math.atan2(y, x) * 180) / Math.PI);
  }

  rotateAxisAngleSelf(x = 0, y = 0, z = 0, angle = 0) {
    return append(this, math.rotation(x, y, z, angle));
  }

  skewXSelf(angle = 0) {
    return append(this, math.skewing(angle));
  }

  skewYSelf(angle = 0) {
    return append(this, math.skewing(0, angle));
  }

  invertSelf() {
    const own = state(this);
    const inverse = math.invert(own.elements);
    own.elements = inverse ?? own.elements.map(() => NaN);
    own.is2D &&= inverse !== null;
    return this;
  }

  /** @param {string} transformList */
  setMatrixValue(transformList) {
    Object.assign(state(this), initialState(`${transformList}`));
    return this;
  }
}

// Each of these does to a copy what its `Self` namesake does in place.
for (const name of [
  'multiply',
  'translate',
  'scale',
  'scale3d',
  'rotate',
  'rotateFromVector',
  'rotateAxisAngle',
  'skewX',
  'skewY',
]) {
  const inPlace = Reflect.get(DOMMatrix.prototype, `${name}Self`);
  Object.assign(DOMMatrixReadOnly.prototype, {
    /** @param {any[]} values */
    [name](...values) {
      return inPlace.apply(DOMMatrix.fromMatrix(this), values);
    },
  });
}

for (const [name, index] of Object.entries({
  ...ALIASES,
  ...Object.fromEntries(NAMES.map((name, at) => [name, at])),
})) {
  /** @type {PropertyDescriptor} */
  const readable = {
    get() {
      return state(this).elements[index];
    },
    configurable: true,
  };
  Object.defineProperty(DOMMatrixReadOnly.prototype, name, readable);
  Object.defineProperty(DOMMatrix.prototype, name, {
    ...readable,
    set(value) {
      const own = state(this);
      own.elements[index] = +value;
      own.is2D &&= isFlat(own.elements);
    },
  });
}

expose({ DOMMatrixReadOnly, DOMMatrix });
globals({ WebKitCSSMatrix: DOMMatrix });
module.exports = { DOMMatrix };
