// https://html.spec.whatwg.org/multipage/canvas.html#drawing-model
const { contextOf } = require('./drawing-state.js');
const { IDENTITY, apply, finiteNumbers, multiply } = require('./matrix.js');
const { paintOf } = require('./paints.js');
const { PathBuilder } = require('./path-builder.js');
const { pathOf } = require('./path.js');

/** @param {Record<string, any>} state */
const penOf = (state) => ({
  width: state.lineWidth,
  cap: state.lineCap,
  join: state.lineJoin,
  miterLimit: state.miterLimit,
  dash: state.dash,
  dashOffset: state.lineDashOffset,
});

/**
 * Records a shape, which is a `path` in the canvas's pixels or some `text`.
 * @param {object} context
 * @param {Record<string, any>} shape May override any part of the command.
 * @param {{ paint: object, picture?: import('./bitmap.js').Picture }} source
 */
function draw(context, shape, { paint, picture }) {
  const { bitmap, state } = contextOf(context);
  const { matrix, clips, globalAlpha: alpha, globalCompositeOperation: operator } = state;
  bitmap.record({ command: { paint, matrix, clips, alpha, operator, ...shape }, picture });
}

/**
 * @param {object} context
 * @param {Record<string, any> | null} shape
 */
function fillShape(context, shape) {
  if (shape) draw(context, shape, paintOf(contextOf(context).state.fillStyle));
}

/** @type {typeof fillShape} */
function strokeShape(context, shape) {
  const { state } = contextOf(context);
  if (shape) draw(context, { ...shape, pen: penOf(state) }, paintOf(state.strokeStyle));
}

/**
 * Takes a leading `Path2D` off the arguments; without one the shape is the current path.
 * @param {object} context
 * @param {any[]} args
 */
function pathShape(context, args) {
  const given = pathOf.peek(args[0]) && pathOf(args.shift());
  const path = given
    ? new PathBuilder(contextOf(context).state.matrix).append(given.data).data
    : pathOf(context).data.slice();
  return { path, evenOdd: args.at(-1) === 'evenodd' };
}

/**
 * @param {import('./matrix.js').Matrix} matrix
 * @param {any[]} rectangle
 */
function rectangleShape(matrix, [x, y, width, height]) {
  if (!finiteNumbers(x, y, width, height)) return null;
  const builder = new PathBuilder(matrix);
  builder.rect(+x, +y, +width, +height);
  return { path: builder.data };
}

/**
 * @param {object} context
 * @param {any[]} args
 */
function textShape(context, [text, x, y, maxWidth = Number.MAX_VALUE]) {
  if (!finiteNumbers(x, y, maxWidth) || maxWidth <= 0) return null;
  const { state } = contextOf(context);
  const { width, left, drop } = require('./text.js').placeText(`${text}`, state, +maxWidth);
  return { text: { content: `${text}`.toWellFormed(), x: +x + left, y: +y + drop, width, size: state.font.size } };
}

/**
 * @param {object} context
 * @param {any[]} rectangle
 */
function clearRectangle(context, rectangle) {
  const { bitmap, state } = contextOf(context);
  const { matrix, clips } = state;
  const shape = rectangleShape(matrix, rectangle);
  if (!shape) return;
  const [x, y, width, height] = rectangle.map(Number);
  const [[left, top], [right, bottom]] = [apply(matrix, x, y), apply(matrix, x + width, y + height)];
  const coversAll = left <= 0 && top <= 0 && right >= bitmap.width && bottom >= bitmap.height;
  // An animation clears everything each frame, so its record stays short.
  if (coversAll && matrix[1] === 0 && matrix[2] === 0 && clips.length === 0) bitmap.clear();
  else draw(context, { ...shape, alpha: 1, operator: 'destination-out' }, { paint: { color: [0, 0, 0, 255] } });
}

/**
 * @param {object} context
 * @param {import('./bitmap.js').Picture} picture
 * @param {number[]} from A rectangle of the picture.
 * @param {number[]} to
 */
function drawPicture(context, picture, from, to) {
  const shape = rectangleShape(contextOf(context).state.matrix, to);
  if (!shape || !from[2] || !from[3]) return;
  const matrix = multiply([to[2] / from[2], 0, 0, to[3] / from[3], to[0], to[1]], [1, 0, 0, 1, -from[0], -from[1]]);
  draw(context, shape, { paint: { picture: { matrix, repeat: [false, false] } }, picture });
}

/**
 * Replaces pixels, whatever the drawing state.
 * @param {object} context
 * @param {import('./bitmap.js').Picture} picture
 * @param {number} x
 * @param {number} y
 */
function putPicture(context, picture, x, y) {
  const area = rectangleShape(IDENTITY, [x, y, picture.width, picture.height]);
  const paint = { picture: { matrix: [1, 0, 0, 1, x, y], repeat: [false, false] } };
  draw(context, { ...area, matrix: IDENTITY, clips: [area], alpha: 1, operator: 'copy' }, { paint, picture });
}

module.exports = {
  clearRectangle,
  drawPicture,
  fillShape,
  pathShape,
  penOf,
  putPicture,
  rectangleShape,
  strokeShape,
  textShape,
};
