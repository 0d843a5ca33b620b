// https://www.w3.org/TR/1999/REC-xpath-19991116/#section-Expressions
const { AXES, passesTest } = require('./axes.js');
const { call, inDocumentOrder, toBoolean, toNodes, toNumber, toText } = require('./functions.js');

/** @typedef {import('./parser.js').Expression} Expression */
/** @typedef {import('./functions.js').Value} Value */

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
 * @param {Expression} expression
 * @param {import('./functions.js').Context} context
 * @returns {Value}
 */
function evaluate(expression, context) {
  switch (expression.type) {
    case 'literal':
      return expression.value;
    case 'context':
      return [context.node];
    case 'root':
      return [(context.node.ownerElement ?? context.node).getRootNode()];
    case 'call':
      return call(
        expression.name,
        context,
        expression.operands.map((operand) => evaluate(operand, context)),
      );
    case 'filter':
      return expression.predicates.reduce(filter, toNodes(evaluate(expression.source, context)));
    case 'path':
      return expression.steps.reduce(takeStep, toNodes(evaluate(expression.source, context)));
    default:
      return combine(expression.operator, evaluate(expression.left, context), () =>
        evaluate(expression.right, context),
      );
  }
}

/**
 * @param {DomNode[]} nodes
 * @param {Expression} predicate
 */
function filter(nodes, predicate) {
  return nodes.filter((node, index) => {
    const value = evaluate(predicate, { node, position: index + 1, size: nodes.length });
    return typeof value === 'number' ? value === index + 1 : toBoolean(value);
  });
}

/**
 * @param {DomNode[]} origins
 * @param {import('./parser.js').Step} step
 */
function takeStep(origins, step) {
  const found = origins.flatMap((origin) => {
    const candidates = AXES[step.axis](origin).filter((node) => passesTest(node, step));
    return step.predicates.reduce(filter, candidates);
  });
  if (origins.length > 1) return inDocumentOrder(found);
  return step.axis.startsWith('ancestor') || step.axis.startsWith('preceding') ? found.reverse() : found;
}

/**
 * @param {string} operator
 * @param {Value} left
 * @param {() => Value} right
 */
function combine(operator, left, right) {
  if (operator === 'or') return toBoolean(left) || toBoolean(right());
  if (operator === 'and') return toBoolean(left) && toBoolean(right());
  if (operator === '|') return inDocumentOrder([...toNodes(left), ...toNodes(right())]);
  if (operator in ARITHMETIC) return ARITHMETIC[operator](toNumber(left), toNumber(right()));
  return compare(operator, left, right());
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

module.exports = { evaluate };
