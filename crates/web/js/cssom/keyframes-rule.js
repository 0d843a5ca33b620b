// https://drafts.csswg.org/css-animations-1/#interface-dom
const { expose, slot } = require('../core/idl.js');
const { makeDeclaration } = require('./declaration.js');
const { makeRuleList } = require('./rule-list.js');
const { CSSRule, makeRule, ruleState } = require('./rules.js');

const KEYFRAME_RULE = 8;

/** @type {Slot<{ selector: string, style: any }>} */
const keyframe = slot('CSSKeyframeRule');

/** @type {Slot<CSSKeyframeRule[]>} */
const keyframeList = slot('CSSKeyframesRule');

class CSSKeyframeRule extends CSSRule {
  get keyText() {
    return keyframe(this).selector;
  }

  get style() {
    return keyframe(this).style;
  }

  get cssText() {
    return `${this.keyText} { ${this.style.cssText} }`;
  }
}

class CSSKeyframesRule extends CSSRule {
  get name() {
    return native.rulePrelude(ruleState(this).id);
  }

  get cssRules() {
    return (ruleState(this).children ??= makeRuleList(keyframesOf(this)));
  }

  get length() {
    return keyframesOf(this).length;
  }

  /** @param {string} text */
  appendRule(text) {
    save(this, `${text}`);
    addMissing(this, keyframesOf(this));
  }

  /** @param {string} selector */
  deleteRule(selector) {
    const index = keyframesOf(this).indexOf(/** @type {CSSKeyframeRule} */ (this.findRule(selector)));
    if (index >= 0) keyframesOf(this).splice(index, 1);
    save(this);
  }

  /** @param {string} selector */
  findRule(selector) {
    const key = `${selector}`
      .replace(/from/gi, '0%')
      .replace(/to/gi, '100%')
      .split(/\s*,\s*/)
      .join(', ');
    return keyframesOf(this).findLast((frame) => frame.keyText === key) ?? null;
  }
}

/** @type {(rule: CSSKeyframesRule) => CSSKeyframeRule[]} */
const keyframesOf = (rule) => keyframeList.peek(rule) ?? addMissing(rule, keyframeList.set(rule, []));

/**
 * Makes objects for the keyframes beyond those in the list.
 * @param {CSSKeyframesRule} rule
 * @param {CSSKeyframeRule[]} list
 */
function addMissing(rule, list) {
  const { id, sheet } = ruleState(rule);
  for (const [selector, holder] of native.ruleKeyframes(id).slice(list.length)) {
    const frame = makeRule(id, KEYFRAME_RULE, sheet, rule);
    keyframe.set(frame, { selector, style: makeDeclaration({ holder, rule: frame, save: () => save(rule) }) });
    list.push(frame);
  }
  return list;
}

/** @param {CSSKeyframesRule} rule */
function save(rule, appended = '') {
  native.setRuleKeyframes(
    ruleState(rule).id,
    keyframesOf(rule).reduce((text, frame) => text + frame.cssText, '') + appended,
  );
}

expose({ CSSKeyframeRule, CSSKeyframesRule });
