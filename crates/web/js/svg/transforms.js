// https://svgwg.org/svg2-draft/coords.html#InterfaceSVGTransform
const { constants, domError, expose, illegal, slot } = require('../core/idl.js');
const { defineFields, instantiate } = require('../view/fields.js');
const { coefficientsOf, makeMatrix } = require('./values.js');

/** In the order of the `SVG_TRANSFORM` constants. */
const FUNCTIONS = ['unknown', 'matrix', 'translate', 'scale', 'rotate', 'skewX', 'skewY'];

/** @typedef {{ element: DomNode, text: string | null, items: SVGTransform[] }} ListState */

/** @type {Slot<{ text: string, list: ListState | null }>} */
const state = slot('SVGTransform');
/** @type {Slot<ListState>} */
const listState = slot('SVGTransformList');
const animated = slot('SVGAnimated');

/**
 * @param {string} text One transform function.
 * @param {ListState | null} list
 * @returns {SVGTransform}
 */
const makeTransform = (text, list = null) => instantiate(SVGTransform, state, { text, list });

/** @param {ListState} list */
function writeAttribute(list) {
  list.text = list.items.map((item) => state(item).text).join(' ');
  list.element.setAttribute('transform', list.text);
}

/**
 * @param {SVGTransform} transform
 * @param {string} name
 * @param {number[]} values
 */
function assign(transform, name, values) {
  const own = state(transform);
  own.text = `${name}(${values.map(Number).join(' ')})`;
  if (own.list?.items.includes(transform)) writeAttribute(own.list);
}

class SVGTransform {
  constructor() {
    illegal();
  }

  get type() {
    return FUNCTIONS.indexOf(state(this).text.split('(')[0].trim());
  }

  get matrix() {
    return makeMatrix(native.svgParseTransform(state(this).text) ?? [1, 0, 0, 1, 0, 0]);
  }

  get angle() {
    return this.type >= FUNCTIONS.indexOf('rotate') ? parseFloat(state(this).text.split('(')[1]) : 0;
  }

  /** @param {any} matrix */
  setMatrix(matrix) {
    assign(this, 'matrix', coefficientsOf(matrix));
  }

  setTranslate(x = 0, y = 0) {
    assign(this, 'translate', [x, y]);
  }

  setScale(x = 1, y = 1) {
    assign(this, 'scale', [x, y]);
  }

  setRotate(angle = 0, x = 0, y = 0) {
    assign(this, 'rotate', x || y ? [angle, x, y] : [angle]);
  }

  setSkewX(angle = 0) {
    assign(this, 'skewX', [angle]);
  }

  setSkewY(angle = 0) {
    assign(this, 'skewY', [angle]);
  }
}
constants(
  SVGTransform,
  Object.fromEntries(FUNCTIONS.map((name, index) => [`SVG_TRANSFORM_${name.toUpperCase()}`, index])),
);

/** @param {any} matrix */
const fromMatrix = (matrix) => makeTransform(`matrix(${coefficientsOf(matrix).join(' ')})`);

/**
 * The items, read again if the attribute has changed.
 * @param {SVGTransformList} transforms
 */
function itemsOf(transforms) {
  const list = listState(transforms);
  const text = list.element.getAttribute('transform');
  if (text !== list.text) {
    const functions = text && native.svgParseTransform(text) ? text.match(/\w+\s*\([^)]*\)/g) : null;
    list.text = text;
    list.items = Array.from(functions ?? [], (one) => makeTransform(`${one}`, list));
  }
  return list.items;
}

/**
 * @param {SVGTransformList} transforms
 * @param {number} index
 * @param {number} count
 * @param {SVGTransform[]} added
 */
function splice(transforms, index, count, ...added) {
  for (const item of added) state(item).list = listState(transforms);
  const [removed] = itemsOf(transforms).splice(index, count, ...added);
  writeAttribute(listState(transforms));
  return added[0] ?? removed;
}

class SVGTransformList {
  constructor() {
    illegal();
  }

  get length() {
    return itemsOf(this).length;
  }

  get numberOfItems() {
    return itemsOf(this).length;
  }

  /** @param {number} index */
  getItem(index) {
    const item = itemsOf(this)[index];
    if (!item) throw domError('IndexSizeError', `The index provided (${index}) is out of range.`);
    return item;
  }

  clear() {
    splice(this, 0, Infinity);
  }

  /** @param {SVGTransform} item */
  initialize(item) {
    return splice(this, 0, Infinity, item);
  }

  /** @param {SVGTransform} item */
  appendItem(item) {
    return splice(this, Infinity, 0, item);
  }

  /**
   * @param {SVGTransform} item
   * @param {number} index
   */
  insertItemBefore(item, index) {
    return splice(this, index, 0, item);
  }

  /**
   * @param {SVGTransform} item
   * @param {number} index
   */
  replaceItem(item, index) {
    this.getItem(index);
    return splice(this, index, 1, item);
  }

  /** @param {number} index */
  removeItem(index) {
    this.getItem(index);
    return splice(this, index, 1);
  }

  /** @param {any} matrix */
  createSVGTransformFromMatrix(matrix) {
    return fromMatrix(matrix);
  }

  consolidate() {
    const matrices = itemsOf(this).map((item) => item.matrix);
    return matrices.length ? this.initialize(fromMatrix(matrices.reduce((all, next) => all.multiply(next)))) : null;
  }

  [Symbol.iterator]() {
    return itemsOf(this).values();
  }
}

class SVGAnimatedTransformList {
  constructor() {
    illegal();
  }
}
defineFields(SVGAnimatedTransformList, animated, ['baseVal', 'animVal']);

/** @param {DomNode} element */
function animatedTransformList(element) {
  /** @type {ListState} */
  const fields = { element, text: null, items: [] };
  const list = new Proxy(instantiate(SVGTransformList, listState, fields), {
    get: (target, key) => (typeof key === 'string' && /^\d+$/.test(key) ? itemsOf(target)[+key] : target[key]),
  });
  listState.set(list, fields);
  return instantiate(SVGAnimatedTransformList, animated, { baseVal: list, animVal: list });
}

expose({ SVGTransform, SVGTransformList, SVGAnimatedTransformList });
module.exports = { animatedTransformList, fromMatrix };
