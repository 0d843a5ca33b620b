// https://drafts.csswg.org/cssom/#the-cssrulelist-interface
const { expose, illegal, slot } = require('../core/idl.js');
const { indexed, instantiate } = require('./indexed.js');

/** @typedef {{ length: number, at(index: number): any }} RuleSource */

/** @type {Slot<RuleSource>} */
const state = slot('CSSRuleList');

class CSSRuleList {
  constructor() {
    illegal();
  }

  get length() {
    return state(this).length;
  }

  /** @param {number} index */
  item(index) {
    return state(this).at(index >>> 0) ?? null;
  }
}

expose({ CSSRuleList });
indexed(CSSRuleList);

/** @param {RuleSource} source */
const makeRuleList = (source) => instantiate(CSSRuleList, state, source);

/** The rules of a sheet or of a grouping rule. Each rule's object is made when a page first reads it. */
class RuleList {
  /**
   * @param {number} id Of the rule if there is one, or else of the sheet.
   * @param {any} sheet
   * @param {any} rule
   */
  constructor(id, sheet, rule) {
    this.id = id;
    this.sheet = sheet;
    this.rule = rule;
    /** @type {any[]} */
    this.known = [];
    this.object = makeRuleList(this);
  }

  get length() {
    return native.ruleCount(this.id, this.rule !== null);
  }

  /** @param {number} index */
  at(index) {
    if (this.known[index]) return this.known[index];
    const found = native.ruleAt(this.id, this.rule !== null, index);
    return found && (this.known[index] = require('./rules.js').makeRule(found[0], found[1], this.sheet, this.rule));
  }

  /**
   * @param {string} text
   * @param {number} position
   */
  insert(text, position) {
    const index = position >>> 0;
    native.insertRule(this.id, this.rule !== null, text, index);
    if (index < this.known.length) this.known.splice(index, 0, undefined);
    return index;
  }

  /** @param {number} index */
  delete(index) {
    native.deleteRule(this.id, this.rule !== null, index);
    this.known.splice(index >>> 0, 1).forEach(orphan);
  }

  forget() {
    this.known.splice(0).forEach(orphan);
  }
}

/** @param {any} rule */
const orphan = (rule) => rule && Object.assign(require('./rules.js').ruleState(rule), { sheet: null, parent: null });

module.exports = { RuleList, makeRuleList };
