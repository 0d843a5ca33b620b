// https://html.spec.whatwg.org/multipage/canvas.html#building-paths
const { IDENTITY, apply, invert } = require('./matrix.js');

const [MOVE, LINE, CURVE, CLOSE] = [0, 1, 2, 3];
const POINTS_AFTER = [1, 1, 3, 0];
const TURN = 2 * Math.PI;

/** Collects segments as a flat list: a verb, then its points, already transformed by `matrix`. */
class PathBuilder {
  /** @type {number[]} */
  data = [];
  /** @type {number[]} */
  start = [];

  /** @param {import('./matrix.js').Matrix} matrix */
  constructor(matrix = IDENTITY) {
    this.matrix = matrix;
  }

  /** @type {(x: number, y: number) => void} */
  point(x, y) {
    const m = this.matrix;
    this.data.push(m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]);
  }

  /** The pen's position before transformation; null on an empty path. */
  current() {
    const inverse = this.data.length > 0 && invert(this.matrix);
    const [x, y] = this.data.slice(-2);
    return inverse ? apply(inverse, x, y) : null;
  }

  /** @type {(x: number, y: number) => void} */
  moveTo(x, y) {
    this.data.push(MOVE);
    this.point(x, y);
    this.start = this.data.slice(-2);
  }

  /** @type {(x: number, y: number) => void} */
  lineTo(x, y) {
    if (this.data.length === 0) return this.moveTo(x, y);
    this.data.push(LINE);
    this.point(x, y);
  }

  /** @type {(x1: number, y1: number, x2: number, y2: number, x: number, y: number) => void} */
  bezierCurveTo(x1, y1, x2, y2, x, y) {
    if (this.data.length === 0) this.moveTo(x1, y1);
    this.data.push(CURVE);
    this.point(x1, y1);
    this.point(x2, y2);
    this.point(x, y);
  }

  /** @type {(cx: number, cy: number, x: number, y: number) => void} */
  quadraticCurveTo(cx, cy, x, y) {
    const [x0, y0] = this.current() ?? [cx, cy];
    this.bezierCurveTo((x0 + 2 * cx) / 3, (y0 + 2 * cy) / 3, (x + 2 * cx) / 3, (y + 2 * cy) / 3, x, y);
  }

  closePath() {
    if (this.data.length > 0) this.data.push(CLOSE, MOVE, ...this.start);
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  rect(x, y, width, height) {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.closePath();
  }

  /** @type {(x: number, y: number, rx: number, ry: number, rotation: number, from: number, to: number, anticlockwise: boolean) => void} */
  ellipse(x, y, rx, ry, rotation, from, to, anticlockwise) {
    const forwards = anticlockwise ? from - to : to - from;
    const sweep =
      (forwards >= TURN ? TURN : forwards >= 0 ? forwards : TURN - (-forwards % TURN)) * (anticlockwise ? -1 : 1);
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    /** @type {(angle: number, along: number) => [number, number]} */
    const at = (angle, along) => {
      const u = rx * (Math.cos(angle) - along * Math.sin(angle));
      const v = ry * (Math.sin(angle) + along * Math.cos(angle));
      return [x + u * cos - v * sin, y + u * sin + v * cos];
    };
    const pieces = Math.ceil(Math.abs(sweep) / (TURN / 4));
    const step = sweep / pieces;
    const handle = (4 / 3) * Math.tan(step / 4);
    this.lineTo(...at(from, 0));
    for (let piece = 0; piece < pieces; piece++) {
      const angle = from + piece * step;
      this.bezierCurveTo(...at(angle, handle), ...at(angle + step, -handle), ...at(angle + step, 0));
    }
  }

  /** @type {(x1: number, y1: number, x2: number, y2: number, radius: number) => void} */
  arcTo(x1, y1, x2, y2, radius) {
    const [x0, y0] = this.current() ?? [x1, y1];
    const cross = (x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1);
    if (radius === 0 || Math.abs(cross) < 1e-9) return this.lineTo(x1, y1);
    const [incoming, outgoing] = [Math.atan2(y1 - y0, x1 - x0), Math.atan2(y2 - y1, x2 - x1)];
    const inwards = Math.sign(cross) * (TURN / 4);
    const tangent = radius * Math.abs(Math.tan((outgoing - incoming) / 2));
    const x = x1 - tangent * Math.cos(incoming) + radius * Math.cos(incoming + inwards);
    const y = y1 - tangent * Math.sin(incoming) + radius * Math.sin(incoming + inwards);
    this.ellipse(x, y, radius, radius, 0, incoming - inwards, outgoing - inwards, cross < 0);
  }

  /**
   * @param {number[]} box x, y, width and height.
   * @param {number[][]} radii x and y for each corner, clockwise from the one at the box's origin.
   */
  roundRect([x, y, width, height], radii) {
    const [a, b, c, d] = radii;
    const [across, down] = [Math.abs(width), Math.abs(height)];
    const fits = [across / (a[0] + b[0]), down / (b[1] + c[1]), across / (c[0] + d[0]), down / (a[1] + d[1])];
    const scale = Math.min(1, ...fits.filter(Number.isFinite));
    const shape = new PathBuilder([Math.sign(width), 0, 0, Math.sign(height), x, y]);
    radii.forEach(([wide, tall], corner) => {
      const [rx, ry] = [wide * scale, tall * scale];
      const centreX = corner === 0 || corner === 3 ? rx : across - rx;
      const from = ((corner + 2) * TURN) / 4;
      shape.ellipse(centreX, corner < 2 ? ry : down - ry, rx, ry, 0, from, from + TURN / 4, false);
    });
    shape.closePath();
    this.append(shape.data);
    this.moveTo(x, y);
  }

  /** @param {number[]} data Another path's segments. */
  append(data) {
    for (let index = 0, end = data.length; index < end;) {
      const verb = data[index++];
      this.data.push(verb);
      for (let count = POINTS_AFTER[verb]; count > 0; count--) this.point(data[index++], data[index++]);
      if (verb === MOVE) this.start = this.data.slice(-2);
    }
    return this;
  }
}

module.exports = { PathBuilder };
