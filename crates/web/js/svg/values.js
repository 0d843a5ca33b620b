// The matrices, points and rectangles of SVG 1.1, which Chromium keeps apart from those of the Geometry specification.
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { defineFields, instantiate } = require('../view/fields.js');
const math = require('../view/matrix-math.js');

const matrixState = slot('SVGMatrix');
const pointState = slot('SVGPoint');
const rectState = slot('SVGRect');
const animated = slot('SVGAnimated');

/** @param {number[]} coefficients */
const makeMatrix = ([a, b, c, d, e, f]) => instantiate(SVGMatrix, matrixState, { a, b, c, d, e, f });
/** @param {number[]} coordinates */
const makePoint = ([x, y]) => instantiate(SVGPoint, pointState, { x, y });
/** @param {number[]} numbers */
const makeRect = ([x, y, width, height]) => instantiate(SVGRect, rectState, { x, y, width, height });

/** @param {any} matrix */
const coefficientsOf = ({ a, b, c, d, e, f }) => [a, b, c, d, e, f];
/** @param {number[]} elements */
const flatten = (elements) => makeMatrix([0, 1, 4, 5, 12, 13].map((index) => elements[index]));
/**
 * @param {SVGMatrix} matrix
 * @param {number[]} factor
 */
const times = (matrix, factor) => flatten(math.multiply(math.from2D(coefficientsOf(matrix)), factor));

class SVGMatrix {
  constructor() {
    illegal();
  }

  /** @param {SVGMatrix} other */
  multiply(other) {
    return times(this, math.from2D(coefficientsOf(other)));
  }

  inverse() {
    const inverse = math.invert(math.from2D(coefficientsOf(this)));
    if (!inverse) throw domError('InvalidStateError', 'The matrix is not invertible.');
    return flatten(inverse);
  }

  translate(x = 0, y = 0) {
    return times(this, math.translation(x, y));
  }

  scale(factor = 1) {
    return times(this, math.scaling(factor));
  }

  scaleNonUniform(x = 1, y = 1) {
    return times(this, math.scaling(x, y));
  }

  rotate(angle = 0) {
    return times(this, math.rotation(0, 0, 1, angle));
  }

  flipX() {
    return times(this, math.scaling(-1, 1));
  }

  flipY() {
    return times(this, math.scaling(1, -1));
  }

  skewX(angle = 0) {
    return times(this, math.skewing(angle));
  }

  skewY(angle = 0) {
    return times(this, math.skewing(0, angle));
  }
}
defineFields(SVGMatrix, matrixState, ['a', 'b', 'c', 'd', 'e', 'f'], Number);

class SVGPoint {
  constructor() {
    illegal();
  }

  /** @param {SVGMatrix} matrix */
  matrixTransform(matrix) {
    const { x, y } = pointState(this);
    return makePoint(math.multiply(math.from2D(coefficientsOf(matrix)), [x, y, 0, 1]));
  }
}
defineFields(SVGPoint, pointState, ['x', 'y'], Number);

class SVGRect {
  constructor() {
    illegal();
  }
}
defineFields(SVGRect, rectState, ['x', 'y', 'width', 'height'], Number);

class SVGAnimatedRect {
  constructor() {
    illegal();
  }
}
defineFields(SVGAnimatedRect, animated, ['baseVal', 'animVal']);

/** @param {string | null} text The value of a `viewBox` attribute. */
function animatedRect(text) {
  const numbers = (text ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  const rect = makeRect(numbers.length === 4 && numbers.every(Number.isFinite) ? numbers : [0, 0, 0, 0]);
  return instantiate(SVGAnimatedRect, animated, { baseVal: rect, animVal: rect });
}

expose({ SVGMatrix, SVGPoint, SVGRect, SVGAnimatedRect });
module.exports = { animatedRect, coefficientsOf, makeMatrix, makePoint, makeRect };
