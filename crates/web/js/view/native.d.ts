type RectNumbers = [x: number, y: number, width: number, height: number];

interface Native {
  viewportSize(document: DomNode): [width: number, height: number];
  screenSize(): [width: number, height: number];
  setViewportSize(topDocument: DomNode, width: number, height: number): void;
  /** The topmost element, not retargeted out of shadow trees. */
  hitTest(document: DomNode, x: number, y: number): DomNode | null;
  hitTestAll(document: DomNode, x: number, y: number): DomNode[];
  caretAt(document: DomNode, x: number, y: number): [node: DomNode, offset: number] | null;
  setImplicitAnchor(element: DomNode, anchor: DomNode | null): void;
  /** Where the frame's own viewport starts. */
  keepStyleImage(url: string, file: Uint8Array): void;
  frameOrigin(frame: DomNode): [x: number, y: number];
  /** The size in `font` must be in pixels. */
  measureText(text: string, font: string, document?: DomNode): { width: number; ascent: number; descent: number };

  boundingRect(node: DomNode): RectNumbers;
  clientRects(node: DomNode): RectNumbers[];
  textRects(text: DomNode, start: number, end: number): RectNumbers[];
  innerText(element: DomNode): string;
  /** Judged by style alone, so it forces no layout. */
  isRendered(element: DomNode): boolean;
  checkVisibility(element: DomNode, opacity: boolean, visibility: boolean): boolean;

  /** `node` is an element or a document. */
  scrollOffset(node: DomNode): [x: number, y: number];
  scrollTo(node: DomNode, x: number | undefined, y: number | undefined): void;
  scrollIntoView(node: DomNode, block: string, inline: string): void;

  /** The content rectangle, then the size of the border box. */
  observedBoxes(element: DomNode): [...RectNumbers, number, number];
  intersect(
    target: DomNode,
    root: DomNode,
    margin: number[],
  ): [target: RectNumbers, root: RectNumbers, intersection: RectNumbers | null];

  svgBoundingBox(element: DomNode): RectNumbers;
  svgScreenMatrix(element: DomNode): number[];
  svgViewportMatrix(element: DomNode): number[];
  svgTextLength(element: DomNode): number;
  svgLength(element: DomNode, attribute: string): number | null;
  svgPathLength(element: DomNode): number;
  svgPointAtLength(element: DomNode, length: number): [x: number, y: number] | null;
  svgParseTransform(text: string): number[] | null;
}
