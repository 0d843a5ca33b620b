// https://html.spec.whatwg.org/multipage/canvas.html#transformations

/** @typedef {readonly number[]} Matrix The six numbers a to f. */

/** @type {Matrix} */
const IDENTITY = [1, 0, 0, 1, 0, 0];

/**
 * Applies `n` first, then `m`.
 * @param {Matrix} m
 * @param {Matrix} n
 */
const multiply = (m, n) => [
  m[0] * n[0] + m[2] * n[1],
  m[1] * n[0] + m[3] * n[1],
  m[0] * n[2] + m[2] * n[3],
  m[1] * n[2] + m[3] * n[3],
  m[0] * n[4] + m[2] * n[5] + m[4],
  m[1] * n[4] + m[3] * n[5] + m[5],
];

/** @param {Matrix} matrix */
function invert([a, b, c, d, e, f]) {
  const determinant = a * d - b * c;
  return determinant === 0 ? null : [d, -b, -c, a, c * f - d * e, b * e - a * f].map((value) => value / determinant);
}

/**
 * @param {Matrix} m
 * @param {number} x
 * @param {number} y
 */
const apply = (m, x, y) => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];

/**
 * https://drafts.fxtf.org/geometry/#dictdef-dommatrix2dinit
 * @param {any} init
 * @returns {Matrix}
 */
function matrixFrom(init) {
  const names = [
    ['a', 'm11'],
    ['b', 'm12'],
    ['c', 'm21'],
    ['d', 'm22'],
    ['e', 'm41'],
    ['f', 'm42'],
  ];
  return names.map(([short, long], index) => Number(init?.[short] ?? init?.[long] ?? IDENTITY[index]));
}

/**
 * A canvas ignores a call that has a number which is not finite.
 * @param {any[]} values
 */
function finiteNumbers(...values) {
  const numbers = values.map(Number);
  return numbers.every(Number.isFinite) ? numbers : null;
}

module.exports = { IDENTITY, apply, finiteNumbers, invert, matrixFrom, multiply };
