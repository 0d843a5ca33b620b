// The grammar of XPath 1.0: https://www.w3.org/TR/1999/REC-xpath-19991116/
const { domError } = require('../../core/idl.js');

/**
 * `namespace` is undefined when the test has no prefix.
 * @typedef {{ kind: string, name?: string, namespace?: string }} NodeTest
 * @typedef {{ axis: string, test: NodeTest, predicates: Expression[] }} Step
 * @typedef {{ type: 'literal', value: string | number }
 *   | { type: 'call', name: string, operands: Expression[] }
 *   | { type: 'binary', operator: string, left: Expression, right: Expression }
 *   | { type: 'filter', source: Expression, predicates: Expression[] }
 *   | { type: 'path', source: Expression, steps: Step[] }
 *   | { type: 'root' | 'context' }} Expression
 */

const NAME = '[A-Za-z_\\u00c0-\\uffff][\\w.\\u00b7-\\uffff-]*';
const TOKEN = new RegExp(
  `"[^"]*"|'[^']*'|\\d+\\.?\\d*|\\.\\d+|${NAME}(?::(?:${NAME}|\\*))?|::|//|\\.\\.|[!<>]=|\\S`,
  'g',
);
const STARTS_NAME = new RegExp(`^${NAME}`);

/** Loosest first. */
const OPERATORS = [['or'], ['and'], ['=', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', 'div', 'mod']];
const NODE_KINDS = ['node', 'text', 'comment', 'processing-instruction'];

/**
 * @param {string} axis
 * @returns {Step}
 */
const anyNode = (axis) => ({ axis, test: { kind: 'node' }, predicates: [] });

class Parser {
  /**
   * @param {string} source
   * @param {(prefix: string) => string} resolve
   */
  constructor(source, resolve) {
    this.source = source;
    this.resolve = resolve;
    /** @type {string[]} */
    this.tokens = source.match(TOKEN) ?? [];
  }

  /** @returns {never} */
  fail() {
    throw domError('SyntaxError', `The string '${this.source}' is not a valid XPath expression.`);
  }

  /** @param {...string} choices */
  eat(...choices) {
    return choices.includes(this.tokens[0]) ? this.tokens.shift() : undefined;
  }

  /** @param {string} token */
  expect(token) {
    if (!this.eat(token)) this.fail();
  }

  /** @returns {Expression} */
  expression(level = 0) {
    if (level === OPERATORS.length) return this.unary();
    let left = this.expression(level + 1);
    for (let operator; (operator = this.eat(...OPERATORS[level]));) {
      left = { type: 'binary', operator, left, right: this.expression(level + 1) };
    }
    return left;
  }

  /** @returns {Expression} */
  unary() {
    if (this.eat('-'))
      return { type: 'binary', operator: '*', left: { type: 'literal', value: -1 }, right: this.unary() };
    let left = this.path();
    while (this.eat('|')) left = { type: 'binary', operator: '|', left, right: this.path() };
    return left;
  }

  /** @returns {Expression} */
  path() {
    const primary = this.primary();
    if (primary) {
      const predicates = this.predicates();
      /** @type {Expression} */
      const source = predicates.length > 0 ? { type: 'filter', source: primary, predicates } : primary;
      const steps = this.furtherSteps();
      return steps.length > 0 ? { type: 'path', source, steps } : source;
    }
    const [first, second = ''] = this.tokens;
    if (first !== '/' && first !== '//') {
      return { type: 'path', source: { type: 'context' }, steps: [this.step(), ...this.furtherSteps()] };
    }
    const isBareRoot = !/^[.@*]/.test(second) && !STARTS_NAME.test(second) && this.eat('/');
    return { type: 'path', source: { type: 'root' }, steps: isBareRoot ? [] : this.furtherSteps() };
  }

  /** @returns {Expression | null} */
  primary() {
    const [token = '', next] = this.tokens;
    if (/^["']./s.test(token)) return { type: 'literal', value: this.tokens.shift().slice(1, -1) };
    if (/^\.?\d/.test(token)) return { type: 'literal', value: Number(this.tokens.shift()) };
    if (this.eat('(')) {
      const inner = this.expression();
      this.expect(')');
      return inner;
    }
    if (next !== '(' || NODE_KINDS.includes(token)) return null;
    this.tokens.splice(0, 2);
    const operands = [];
    while (!this.eat(')')) {
      if (operands.length > 0) this.expect(',');
      operands.push(this.expression());
    }
    if (!require('./functions.js').accepts(token, operands.length)) this.fail();
    return { type: 'call', name: token, operands };
  }

  furtherSteps() {
    const steps = [];
    for (let slash; (slash = this.eat('/', '//'));) {
      const step = this.step();
      if (slash === '//') steps.push(anyNode('descendant-or-self'));
      steps.push(step);
    }
    return steps;
  }

  /** @returns {Step} */
  step() {
    if (this.eat('.')) return anyNode('self');
    if (this.eat('..')) return anyNode('parent');
    const written = this.tokens[1] === '::' ? this.tokens.splice(0, 2)[0] : undefined;
    const axis = written ?? (this.eat('@') ? 'attribute' : 'child');
    if (!Object.hasOwn(require('./axes.js').AXES, axis)) this.fail();
    return { axis, test: this.nodeTest(), predicates: this.predicates() };
  }

  /** @returns {NodeTest} */
  nodeTest() {
    const token = this.tokens.shift() ?? '';
    if (NODE_KINDS.includes(token) && this.eat('(')) {
      const hasTarget = token === 'processing-instruction' && /^["']/.test(this.tokens[0]);
      const name = hasTarget ? this.tokens.shift().slice(1, -1) : undefined;
      this.expect(')');
      return { kind: token, name };
    }
    if (token !== '*' && !STARTS_NAME.test(token)) this.fail();
    const [name, prefix] = token.split(':').reverse();
    return { kind: 'name', name, namespace: prefix && this.resolve(prefix) };
  }

  predicates() {
    const predicates = [];
    while (this.eat('[')) {
      predicates.push(this.expression());
      this.expect(']');
    }
    return predicates;
  }
}

/**
 * @param {string} source
 * @param {(prefix: string) => string} resolve
 */
function parse(source, resolve) {
  const parser = new Parser(source, resolve);
  const expression = parser.expression();
  if (parser.tokens.length > 0) parser.fail();
  return expression;
}

module.exports = { parse };
