// https://www.w3.org/TR/1999/REC-xpath-19991116/#section-Expressions
const { AXES, passesTest } = require('./axes.js');
const { bodyOf, inDocumentOrder, toBoolean, toNodes, toNumber, toText } = require('./functions.js');

/** @typedef {import('./parser.js').Expression} Expression */
/** @typedef {import('./parser.js').Step} Step */
/** @typedef {import('./functions.js').Context} Context */
/** @typedef {import('./functions.js').Value} Value */
/** @typedef {(context: Context) => Value} Compiled */

/** @type {Record<string, (a: number, b: number) => number>} */
const ARITHMETIC = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  div: (a, b) => a / b,
  mod: (a, b) => a % b,
};

/** @type {Record<string, (a: number, b: number) => boolean>} */
const ORDERINGS = { '<': (a, b) => a < b, '<=': (a, b) => a <= b, '>': (a, b) => a > b, '>=': (a, b) => a >= b };

/**
 * Turns an expression into a function once, as a predicate may be asked of every node of a document.
 * @param {Expression} expression
 * @returns {Compiled}
 */
function compile(expression) {
  switch (expression.type) {
    case 'literal':
      return () => expression.value;
    case 'context':
      return (context) => [context.node];
    case 'root':
      return (context) => [(context.node.ownerElement ?? context.node).getRootNode()];
    case 'call':
      return compileCall(bodyOf(expression.name), expression.operands.map(compile));
    case 'filter': {
      const [source, predicates] = [compile(expression.source), expression.predicates.map(compile)];
      return (context) => predicates.reduce(filter, toNodes(source(context)));
    }
    case 'path': {
      const [source, steps] = [compile(expression.source), shortened(expression.steps).map(compileStep)];
      return (context) => steps.reduce((origins, step) => step(origins), toNodes(source(context)));
    }
    default:
      return combine(expression.operator, compile(expression.left), compile(expression.right));
  }
}

/**
 * @param {(context: Context, ...values: Value[]) => Value} body
 * @param {Compiled[]} operands
 * @returns {Compiled}
 */
function compileCall(body, operands) {
  const [first, second] = operands;
  if (operands.length === 0) return body;
  if (operands.length === 2) return (context) => body(context, first(context), second(context));
  return (context) => body(context, ...operands.map((operand) => operand(context)));
}

/**
 * @param {DomNode[]} nodes
 * @param {Compiled} predicate
 */
function filter(nodes, predicate) {
  return nodes.filter((node, index) => {
    const value = predicate({ node, position: index + 1, size: nodes.length });
    return typeof value === 'number' ? value === index + 1 : toBoolean(value);
  });
}

/**
 * `//a` is the children of every descendant. Unless a predicate counts them, that is one walk and needs no sorting.
 * @param {Step[]} steps
 */
function shortened(steps) {
  /** @type {Step[]} */
  const kept = [];
  for (const step of steps) {
    const last = kept.at(-1);
    const isAnyDescendant = last?.axis === 'descendant-or-self' && last.test.kind === 'node' && !last.predicates.length;
    if (isAnyDescendant && step.axis === 'child' && step.predicates.every(ignoresPosition)) {
      kept[kept.length - 1] = { ...step, axis: 'descendant' };
    } else kept.push(step);
  }
  return kept;
}

/**
 * Only what plainly does: a path from the node, or a test of such paths.
 * @param {Expression} predicate
 * @returns {boolean}
 */
function ignoresPosition(predicate) {
  if (predicate.type === 'path') return predicate.source.type === 'context' || predicate.source.type === 'root';
  if (predicate.type !== 'binary' || predicate.operator in ARITHMETIC) return false;
  return [predicate.left, predicate.right].every((side) => side.type === 'literal' || ignoresPosition(side));
}

/**
 * @param {Step} step
 * @returns {(origins: DomNode[]) => DomNode[]}
 */
function compileStep(step) {
  const [axis, predicates] = [AXES[step.axis], step.predicates.map(compile)];
  const passes = (/** @type {DomNode} */ node) => passesTest(node, step);
  const from = (/** @type {DomNode} */ origin) => predicates.reduce(filter, axis(origin).filter(passes));
  const isReversed = step.axis.startsWith('ancestor') || step.axis.startsWith('preceding');
  return (origins) => {
    if (origins.length !== 1) return inDocumentOrder(origins.flatMap(from));
    return isReversed ? from(origins[0]).reverse() : from(origins[0]);
  };
}

/**
 * @param {string} operator
 * @param {Compiled} left
 * @param {Compiled} right
 * @returns {Compiled}
 */
function combine(operator, left, right) {
  if (operator === 'or') return (context) => toBoolean(left(context)) || toBoolean(right(context));
  if (operator === 'and') return (context) => toBoolean(left(context)) && toBoolean(right(context));
  if (operator === '|') return (context) => inDocumentOrder([...toNodes(left(context)), ...toNodes(right(context))]);
  if (operator in ARITHMETIC)
    return (context) => ARITHMETIC[operator](toNumber(left(context)), toNumber(right(context)));
  return (context) => compare(operator, left(context), right(context));
}

/**
 * https://www.w3.org/TR/1999/REC-xpath-19991116/#booleans
 * @param {string} operator
 * @param {Value} left
 * @param {Value} right
 * @returns {boolean}
 */
function compare(operator, left, right) {
  const involves = (/** @type {string} */ type) => typeof left === type || typeof right === type;
  if (!involves('boolean')) {
    if (Array.isArray(left)) return left.some((node) => compare(operator, toText([node]), right));
    if (Array.isArray(right)) return right.some((node) => compare(operator, left, toText([node])));
  }
  const [a, b] = [left, right].map((value) => (Array.isArray(value) ? toBoolean(value) : value));
  if (operator in ORDERINGS) return ORDERINGS[operator](toNumber(a), toNumber(b));
  const convert = (involves('boolean') && toBoolean) || (involves('number') && toNumber) || toText;
  return (convert(a) === convert(b)) === (operator === '=');
}

module.exports = { compile };
