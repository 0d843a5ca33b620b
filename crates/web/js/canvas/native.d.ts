interface Native {
  /** Red, green, blue and alpha, each from 0 to 255. */
  parseColorBytes(text: string): number[] | null;
  /** SVG path data, as the flat list that `PathBuilder` keeps. */
  parseCanvasPath(text: string): number[];
  shapeContains(shape: object, x: number, y: number): boolean;
  /** Pixels are straight RGBA. A command's `picture` is an index into `pictures`. */
  paintCanvas(
    under: Uint8Array,
    width: number,
    commands: object[],
    pictures: Uint8Array[],
    widths: number[],
  ): Uint8Array;
  decodeImage(file: Uint8Array): Uint8Array | null;
  encodePng(pixels: Uint8Array, width: number): Uint8Array | null;
}
