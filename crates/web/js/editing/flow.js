// Editable content read as plain text, so that the caret can move by offsets as it does in a text control.
const { isBlock, keepsSpaces } = require('./host.js');

/** @typedef {[node: DomNode, offset: number]} Point */
/** @typedef {{ start: number, length: number, node: DomNode, offset: number }} Run Text offsets that map to one node's. */

const ATOMS = new Set(['img', 'hr', 'input', 'select', 'textarea', 'video', 'audio', 'iframe', 'canvas', 'svg']);
const OBJECT_REPLACEMENT = '\ufffc';

class Flow {
  text = '';
  /** @type {Run[]} */
  runs = [];
  /** The text offset of each of the points that the flow was read with. @type {number[]} */
  offsets = [];
  lineIsEmpty = true;
  breakIsDue = false;
  /** A collapsible space, which counts only if something follows it on the line. @type {Point | null} */
  dueSpace = null;
  /** Points passed since the last content, whose offsets depend on what comes next. @type {number[]} */
  waiting = [];

  /**
   * @param {DomNode} root
   * @param {Point[]} points
   */
  constructor(root, points) {
    this.root = root;
    this.points = points;
    this.offsets = points.map(() => 0);
    this.readChildren(root);
    this.placeWaiting();
  }

  /**
   * The point at a text offset. Between two nodes it is in the earlier, unless `downstream`.
   * @param {number} offset
   * @param {boolean} [downstream]
   * @returns {Point}
   */
  pointAt(offset, downstream = false) {
    const run = this.runs[downstream ? 'findLast' : 'find'](
      ({ start, length }) => start <= offset && offset <= start + length,
    );
    if (run) return [run.node, run.offset + offset - run.start];
    let node = this.root;
    while (node.firstElementChild && isBlock(node.firstElementChild)) node = node.firstElementChild;
    return [node, 0];
  }

  placeWaiting() {
    for (const index of this.waiting.splice(0)) this.offsets[index] = this.text.length;
  }

  /**
   * Notes the points in `node` from `first` to `last`, which is where the reading has got to.
   * @param {DomNode} node
   * @param {number} first
   * @param {number} last
   */
  pass(node, first, last) {
    this.points.forEach(([container, offset], index) => {
      if (container === node && first <= offset && offset <= last) this.waiting.push(index);
    });
    if (!this.breakIsDue && !this.dueSpace) this.placeWaiting();
  }

  /**
   * @param {string} text
   * @param {Point} point
   */
  append(text, [node, offset]) {
    const space = this.dueSpace;
    this.dueSpace = null;
    if (this.breakIsDue) this.text += '\n';
    else if (space) this.record(' ', space);
    this.breakIsDue = this.lineIsEmpty = false;
    this.placeWaiting();
    this.record(text, [node, offset]);
  }

  /**
   * @param {string} text
   * @param {Point} point
   */
  record(text, [node, offset]) {
    this.runs.push({ start: this.text.length, length: text.length, node, offset });
    this.points.forEach(([container, at], index) => {
      if (container === node && offset < at && at <= offset + text.length)
        this.offsets[index] = this.text.length + at - offset;
    });
    this.text += text;
  }

  endLine() {
    this.dueSpace = null;
    if (!this.lineIsEmpty) this.breakIsDue = true;
    this.lineIsEmpty = true;
  }

  /**
   * A forced break, which starts no line if it is the last thing in its block.
   * @param {Point} before
   */
  breakLine(before) {
    this.dueSpace = null;
    if (this.lineIsEmpty) this.append('', before);
    this.placeWaiting();
    this.endLine();
  }

  /** @param {DomNode} parent */
  readChildren(parent) {
    let index = 0;
    for (let child = parent.firstChild; child; child = child.nextSibling, index++) {
      this.pass(parent, index, index);
      if (child.nodeType === 3) this.readText(child);
      else if (child.nodeType === 1) this.readElement(child, [parent, index]);
    }
    this.pass(parent, index, index);
  }

  /** @param {DomNode} node */
  readText(node) {
    this.pass(node, 0, 0);
    if (keepsSpaces(node.parentElement ?? this.root)) {
      const lines = node.data.replace(/\n$/, '');
      if (lines) this.append(lines, [node, 0]);
      if (lines.length === node.length) return;
      this.breakLine([node, lines.length]);
      this.pass(node, node.length, node.length);
      return;
    }
    for (const { 0: piece, 1: spaces, index } of node.data.matchAll(/([ \t\r\n]+)|[^ \t\r\n]+(?: [^ \t\r\n]+)*/g)) {
      if (spaces) {
        if (!this.lineIsEmpty) this.dueSpace ??= [node, index];
        this.pass(node, index + 1, index + piece.length);
      } else this.append(piece, [node, index]);
    }
  }

  /**
   * @param {DomNode} element
   * @param {Point} before
   */
  readElement(element, before) {
    if (native.computedValue(element, 'display') === 'none') return;
    if (element.localName === 'br') return this.breakLine(before);
    const block = isBlock(element);
    if (block) this.endLine();
    if (ATOMS.has(element.localName) || element.getAttribute('contenteditable') === 'false')
      this.append(OBJECT_REPLACEMENT, before);
    else this.readChildren(element);
    if (block) {
      this.placeWaiting();
      this.endLine();
    }
  }
}

module.exports = { Flow };
