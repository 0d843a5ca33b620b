// https://html.spec.whatwg.org/multipage/canvas.html#path2d-objects
const { domError, expose, slot } = require('../core/idl.js');
const { include } = require('../forms/mixins.js');
const { IDENTITY, finiteNumbers, matrixFrom } = require('./matrix.js');
const { PathBuilder } = require('./path-builder.js');

/**
 * The path of a `Path2D`, or the current path of a context.
 * @type {Slot<InstanceType<typeof PathBuilder>>}
 */
const pathOf = slot('CanvasPath');

/** @param {...number} radii */
function checkRadii(...radii) {
  const negative = radii.find((radius) => radius < 0);
  if (negative !== undefined) throw domError('IndexSizeError', `The radius provided (${negative}) is negative.`);
}

/** @param {any} radii */
function cornerRadii(radii) {
  const given = radii?.[Symbol.iterator] && typeof radii === 'object' ? [...radii] : [radii];
  if (given.length < 1 || given.length > 4) throw new RangeError('Between one and four radii are necessary.');
  const pairs = given.map((radius) =>
    (radius && typeof radius === 'object' ? [radius.x ?? 0, radius.y ?? 0] : [radius, radius]).map(Number),
  );
  if (pairs.flat().some((radius) => radius < 0)) throw new RangeError('A radius is negative.');
  const [first, second = first, third = first, fourth = second] = pairs;
  return [first, second, third, fourth];
}

/** @type {Record<string, (this: object, ...args: any[]) => void>} */
const CANVAS_PATH = {
  closePath() {
    pathOf(this).closePath();
  },

  moveTo(x, y) {
    if (Number.isFinite(+x + +y)) pathOf(this).moveTo(+x, +y);
  },

  lineTo(x, y) {
    if (Number.isFinite(+x + +y)) pathOf(this).lineTo(+x, +y);
  },

  quadraticCurveTo(cx, cy, x, y) {
    if (finiteNumbers(cx, cy, x, y)) pathOf(this).quadraticCurveTo(+cx, +cy, +x, +y);
  },

  bezierCurveTo(x1, y1, x2, y2, x, y) {
    if (finiteNumbers(x1, y1, x2, y2, x, y)) pathOf(this).bezierCurveTo(+x1, +y1, +x2, +y2, +x, +y);
  },

  arcTo(x1, y1, x2, y2, radius) {
    if (!finiteNumbers(x1, y1, x2, y2, radius)) return;
    checkRadii(radius);
    pathOf(this).arcTo(+x1, +y1, +x2, +y2, +radius);
  },

  rect(x, y, width, height) {
    if (finiteNumbers(x, y, width, height)) pathOf(this).rect(+x, +y, +width, +height);
  },

  roundRect(x, y, width, height, radii = 0) {
    const [box, corners] = [finiteNumbers(x, y, width, height), cornerRadii(radii)];
    if (box && finiteNumbers(...corners.flat())) pathOf(this).roundRect(box, corners);
  },

  arc(x, y, radius, from, to, anticlockwise = false) {
    CANVAS_PATH.ellipse.call(this, x, y, radius, radius, 0, from, to, anticlockwise);
  },

  ellipse(x, y, rx, ry, rotation, from, to, anticlockwise = false) {
    if (!finiteNumbers(x, y, rx, ry, rotation, from, to)) return;
    checkRadii(rx, ry);
    pathOf(this).ellipse(+x, +y, +rx, +ry, +rotation, +from, +to, Boolean(anticlockwise));
  },
};

class Path2D {
  /** @param {Path2D | string} [source] */
  constructor(source = undefined) {
    const path = pathOf.set(this, new PathBuilder());
    if (source !== undefined) path.append(pathOf.peek(source)?.data ?? native.parseCanvasPath(`${source}`));
  }

  /**
   * @param {Path2D} other
   * @param {object} [transform]
   */
  addPath(other, transform = undefined) {
    const path = pathOf(this);
    const { data } = pathOf(other);
    path.matrix = matrixFrom(transform);
    if (finiteNumbers(...path.matrix)) path.append(data);
    path.matrix = IDENTITY;
  }
}

include(Path2D, CANVAS_PATH);
expose({ Path2D });
module.exports = { CANVAS_PATH, pathOf };
