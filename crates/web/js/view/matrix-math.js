// 4x4 matrices as arrays of 16 numbers in column-major order: https://drafts.csswg.org/css-transforms-2/#mathematical-description

/** @param {number[]} coefficients The `a` to `f` of a 2D matrix. */
const from2D = ([a, b, c, d, e, f]) => [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1];

const identity = () => from2D([1, 0, 0, 1, 0, 0]);
const translation = (x = 0, y = 0, z = 0) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, +x, +y, +z, 1];
const scaling = (x = 1, y = x, z = 1) => [+x, 0, 0, 0, 0, +y, 0, 0, 0, 0, +z, 0, 0, 0, 0, 1];

/** @param {number} degrees */
const radians = (degrees) => (degrees * Math.PI) / 180;
const skewing = (x = 0, y = 0) => from2D([1, Math.tan(radians(y)), Math.tan(radians(x)), 1, 0, 0]);

function rotation(axisX = 0, axisY = 0, axisZ = 0, degrees = 0) {
  const length = Math.hypot(axisX, axisY, axisZ);
  if (!length) return identity();
  const [x, y, z] = [axisX / length, axisY / length, axisZ / length];
  // Quarter turns are exact.
  const exact = degrees % 90 === 0 ? Math.round : Number;
  const [sin, cos] = [exact(Math.sin(radians(degrees))), exact(Math.cos(radians(degrees)))];
  const rest = 1 - cos;
  return [
    [cos + x * x * rest, x * y * rest + z * sin, x * z * rest - y * sin, 0],
    [x * y * rest - z * sin, cos + y * y * rest, y * z * rest + x * sin, 0],
    [x * z * rest + y * sin, y * z * rest - x * sin, z * z === 1 ? 1 : cos + z * z * rest, 0],
    [0, 0, 0, 1],
  ].flat();
}

/**
 * @param {number[]} left
 * @param {number[]} right A matrix, or one column.
 */
function multiply(left, right) {
  return right.map((_, index) => {
    const row = index % 4;
    let sum = 0;
    for (let step = 0; step < 4; step++) sum += left[step * 4 + row] * right[index - row + step];
    return sum;
  });
}

/**
 * By Gauss-Jordan elimination. Null if there is no inverse.
 * @param {number[]} matrix
 */
function invert(matrix) {
  const unit = identity();
  const rows = [0, 4, 8, 12].map((start) => [...matrix.slice(start, start + 4), ...unit.slice(start, start + 4)]);
  for (let column = 0; column < 4; column++) {
    const best = rows.slice(column).reduce((a, b) => (Math.abs(b[column]) > Math.abs(a[column]) ? b : a));
    if (!best[column]) return null;
    const pivot = best.map((value) => value / best[column]);
    rows[rows.indexOf(best)] = rows[column];
    rows.forEach((row, index) => {
      rows[index] = index === column ? pivot : row.map((value, at) => value - row[column] * pivot[at]);
    });
  }
  return rows.flatMap((row) => row.slice(4).map((value) => value + 0));
}

/** @type {Record<string, number>} */
const UNITS = {
  '': 1,
  px: 1,
  deg: 1,
  rad: 180 / Math.PI,
  grad: 0.9,
  turn: 360,
  in: 96,
  pt: 4 / 3,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
};

/** @type {Record<string, (...values: number[]) => number[]>} */
const FLAT_FUNCTIONS = {
  matrix: (...values) => from2D(values),
  translate: translation,
  translatex: (x) => translation(x),
  translatey: (y) => translation(0, y),
  scale: scaling,
  scalex: (x) => scaling(x, 1),
  scaley: (y) => scaling(1, y),
  rotate: (angle) => rotation(0, 0, 1, angle),
  skew: skewing,
  skewx: (angle) => skewing(angle),
  skewy: (angle) => skewing(0, angle),
};

/** @type {Record<string, (...values: number[]) => number[]>} */
const SPATIAL_FUNCTIONS = {
  matrix3d: (...values) => identity().map((_, index) => values[index]),
  translate3d: translation,
  translatez: (z) => translation(0, 0, z),
  scale3d: scaling,
  scalez: (z) => scaling(1, 1, z),
  rotate3d: rotation,
  rotatex: (angle) => rotation(1, 0, 0, angle),
  rotatey: (angle) => rotation(0, 1, 0, angle),
  rotatez: (angle) => rotation(0, 0, 1, angle),
  perspective: (depth) => identity().map((value, index) => (index === 11 ? -1 / Math.max(depth, 1) : value)),
};

/**
 * https://drafts.fxtf.org/geometry/#parse-a-string-into-an-abstract-matrix
 * @param {string} text
 */
function parse(text) {
  const result = { elements: identity(), is2D: true };
  const rest = text.toLowerCase().replace(/(\w+)\(([^()]*)\)/g, (whole, name, list) => {
    const make = FLAT_FUNCTIONS[name] ?? SPATIAL_FUNCTIONS[name];
    if (!make) return whole;
    const values = String(list).split(',');
    const numbers = values.map((value) => parseFloat(value) * UNITS[value.trim().replace(/^.*\d/, '')]);
    result.elements = multiply(result.elements, make(...numbers));
    result.is2D &&= name in FLAT_FUNCTIONS;
    return '';
  });
  return ['', 'none'].includes(rest.trim()) && !result.elements.some(Number.isNaN) ? result : null;
}

module.exports = { from2D, identity, invert, multiply, parse, rotation, scaling, skewing, translation };
