// The texts that can be read on a canvas, worked out from the calls that drew it.
const { apply } = require('./matrix.js');

/** How many drawings may wait before those that no longer matter are dropped, and how many texts are kept then. */
const [MAX_NOTED, MAX_KEPT] = [20_000, 5_000];
/** A rectangle's path is four corners, each a verb and a point, a verb that closes it, and a move back to its start. */
const RECTANGLE_LENGTH = 16;

/** @typedef {Record<string, any>} Command */

/** @param {Command} command */
const opacity = ({ paint, alpha }) => (paint.color ? (alpha * paint.color[3]) / 255 : alpha);

/**
 * The middle of a text, in the canvas's pixels.
 * @param {Command} command
 */
const middle = ({ text, matrix }) => apply(matrix, text.x + text.width / 2, text.y - text.size / 3);

/**
 * Whether a point is in a shape. Only an upright rectangle can tell; for any other shape the answer is `otherwise`.
 * @param {Command} shape
 * @param {number[]} point
 * @param {boolean} otherwise
 */
function holds({ path }, [x, y], otherwise) {
  if (path?.length !== RECTANGLE_LENGTH || path[2] !== path[5] || path[4] !== path[7]) return otherwise;
  return (x - path[1]) * (x - path[7]) <= 0 && (y - path[2]) * (y - path[8]) <= 0;
}

class Lettering {
  /**
   * Each text, and each rectangle drawn after one, which may hide it.
   * @type {Command[]}
   */
  noted = [];
  /** Pixels came from an image or another canvas, whose text is not known. */
  hasPictures = false;

  /** @param {import('./bitmap.js').Drawing} drawing */
  note({ command, picture }) {
    if (picture) this.hasPictures = true;
    const mayHide = this.noted.length > 0 && command.path?.length === RECTANGLE_LENGTH && !command.pen;
    if ((command.text || mayHide) && this.noted.push(command) >= MAX_NOTED) this.noted = this.texts().slice(-MAX_KEPT);
  }

  /** The commands of the texts that nothing has hidden. */
  texts() {
    /** @type {{ command: Command, point: number[] }[]} */
    let shown = [];
    for (const command of this.noted) {
      /** @type {(point: number[], otherwise: boolean) => boolean} */
      const passes = (point, otherwise) =>
        command.clips.every((/** @type {Command} */ clip) => holds(clip, point, otherwise));
      if (command.text) {
        const point = middle(command);
        const inks = opacity(command) > 0.05 && command.operator !== 'destination-out';
        if (inks && passes(point, true)) shown.push({ command, point });
      } else if (opacity(command) > 0.95 && ['source-over', 'destination-out', 'copy'].includes(command.operator)) {
        shown = shown.filter(({ point }) => !holds(command, point, false) || !passes(point, false));
      }
    }
    return shown.map(({ command }) => command);
  }
}

/**
 * A canvas's texts in the order that they were drawn, and whether its pixels may hold others.
 * @param {DomNode} canvas
 */
function letteringOf(canvas) {
  const { lettering, width, height } = require('./canvas.js').bitmapOf(canvas);
  const isOnIt = (/** @type {number[]} */ [x, y]) => x >= 0 && y >= 0 && x <= width && y <= height;
  const texts = lettering.texts().filter((command) => isOnIt(middle(command)));
  return [texts.map(({ text }) => text.content), lettering.hasPictures];
}

module.exports = { Lettering, letteringOf };
