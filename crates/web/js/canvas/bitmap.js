// A canvas records what is drawn on it, and turns that into pixels only when they are read.
const { Lettering } = require('./lettering.js');

/** Chromium refuses larger canvases; this engine gives up sooner. */
const MAX_PIXELS = 1 << 25;
/** How many drawings may wait before they are rasterised in order to bound memory. */
const MAX_DRAWINGS = 50_000;
/** How many snapshots may wait on one another, for the same reason. */
const MAX_DEPTH = 64;
/** How many of the texts drawn are remembered. */
const MAX_TEXTS = 10_000;

/**
 * An image that no longer changes. `pixels` gives straight RGBA, and may do costly work the first time.
 * @typedef {{ width: number, height: number, pixels(): Uint8Array }} Picture
 * @typedef {{ command: Record<string, any>, picture?: Picture }} Drawing
 */

/**
 * @param {number} width
 * @param {number} height
 * @param {() => Uint8Array} make
 * @returns {Picture}
 */
function lazyPicture(width, height, make) {
  /** @type {Uint8Array | (() => Uint8Array)} */
  let content = make;
  return { width, height, pixels: () => (typeof content === 'function' ? (content = content()) : content) };
}

/**
 * @param {number} width
 * @param {number} height
 */
function blankPixels(width, height) {
  if (width * height > MAX_PIXELS) throw new RangeError('Out of memory at ImageData creation');
  return new Uint8Array(width * height * 4);
}

class Bitmap {
  width = 0;
  height = 0;
  /**
   * What lies under the recorded drawings.
   * @type {Picture | null}
   */
  base = null;
  /** @type {Drawing[]} */
  drawings = [];
  /** How many unrasterised pictures lie under `base`. */
  depth = 0;
  /**
   * What has been written since the canvas was last cleared.
   * @type {Set<string>}
   */
  texts = new Set();
  /** Which of that can still be read. */
  lettering = new Lettering();

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    this.width = width;
    this.height = height;
    this.clear();
  }

  clear() {
    this.base = null;
    this.drawings = [];
    this.depth = 0;
    this.texts.clear();
    this.lettering = new Lettering();
  }

  /** @param {Drawing} drawing */
  record(drawing) {
    this.lettering.note(drawing);
    const { text } = drawing.command;
    if (text && this.texts.add(text.content).size > MAX_TEXTS) this.texts.delete(this.texts.keys().next().value ?? '');
    if (this.drawings.push(drawing) >= MAX_DRAWINGS) this.snapshot().pixels();
  }

  /** @returns {Picture} */
  snapshot() {
    const { width, height, base, drawings } = this;
    if (base && drawings.length === 0) return base;
    const picture = lazyPicture(width, height, () => {
      const pictures = [...new Set(drawings.map((drawing) => drawing.picture))].filter(Boolean);
      const commands = drawings.map(({ command, picture }) =>
        picture ? { ...command, picture: pictures.indexOf(picture) } : command,
      );
      const sources = pictures.map((source) => source.pixels());
      const under = base?.pixels() ?? blankPixels(width, height);
      return native.paintCanvas(
        under,
        width,
        commands,
        sources,
        pictures.map((source) => source.width),
      );
    });
    this.base = picture;
    this.drawings = [];
    if (++this.depth >= MAX_DEPTH) {
      picture.pixels();
      this.depth = 0;
    }
    return picture;
  }
}

/** @typedef {Bitmap} CanvasBitmap */

module.exports = { Bitmap, blankPixels, lazyPicture };
