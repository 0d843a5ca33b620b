// https://drafts.csswg.org/cssom/#css-rules
const { builtin, constants, expose, illegal, slot } = require('../core/idl.js');
const { makeDeclaration } = require('./declaration.js');
const { RuleList } = require('./rule-list.js');

/** @typedef {{ id: number, type: number, sheet: any, parent: any, style?: any, media?: any, children?: any }} RuleState */

/** @type {Slot<RuleState>} */
const state = slot('CSSRule');

/** Newer kinds of rule have no number: https://drafts.csswg.org/cssom/#dom-cssrule-type */
const LAST_NUMBERED_TYPE = 14;

/** @param {CSSRule} rule */
const preludeOf = (rule) => native.rulePrelude(state(rule).id);

/** @param {CSSRule} rule */
const styleOf = (rule) => (state(rule).style ??= makeDeclaration({ holder: state(rule).id, rule }));

/** @type {(rule: CSSRule) => InstanceType<typeof RuleList>} */
const childrenOf = (rule) => (state(rule).children ??= new RuleList(state(rule).id, state(rule).sheet, rule));

/**
 * The value of a descriptor in the block of an at-rule.
 * @param {string} text
 * @param {string} name
 */
const descriptorIn = (text, name) => new RegExp(`[{;] ${name}: (.*?);(?= [a-z-]+: | })`).exec(text)?.[1];

class CSSRule {
  constructor() {
    illegal();
  }

  get type() {
    const { type } = state(this);
    return type > LAST_NUMBERED_TYPE ? 0 : type;
  }

  get cssText() {
    return native.ruleText(state(this).id);
  }

  set cssText(_) {}

  get parentRule() {
    return state(this).parent;
  }

  get parentStyleSheet() {
    return state(this).sheet;
  }
}
constants(CSSRule, {
  STYLE_RULE: 1,
  CHARSET_RULE: 2,
  IMPORT_RULE: 3,
  MEDIA_RULE: 4,
  FONT_FACE_RULE: 5,
  PAGE_RULE: 6,
  KEYFRAMES_RULE: 7,
  KEYFRAME_RULE: 8,
  NAMESPACE_RULE: 10,
  COUNTER_STYLE_RULE: 11,
  SUPPORTS_RULE: 12,
  FONT_FEATURE_VALUES_RULE: 14,
});

class CSSGroupingRule extends CSSRule {
  get cssRules() {
    return childrenOf(this).object;
  }

  /**
   * @param {string} rule
   * @param {number} [index]
   */
  insertRule(rule, index = 0) {
    return childrenOf(this).insert(`${rule}`, index);
  }

  /** @param {number} index */
  deleteRule(index) {
    childrenOf(this).delete(index);
  }
}

class CSSStyleRule extends CSSGroupingRule {
  get selectorText() {
    return preludeOf(this);
  }

  set selectorText(text) {
    native.setRulePrelude(state(this).id, text);
  }

  get style() {
    return styleOf(this);
  }

  set style(text) {
    styleOf(this).cssText = text;
  }
}

class CSSNestedDeclarations extends CSSRule {
  get style() {
    return styleOf(this);
  }
}

class CSSConditionRule extends CSSGroupingRule {
  get conditionText() {
    return preludeOf(this);
  }
}

class CSSMediaRule extends CSSConditionRule {
  get media() {
    const write = (/** @type {string} */ text) => native.setRulePrelude(state(this).id, text);
    return (state(this).media ??= require('./media-list.js').makeMediaList({ read: () => preludeOf(this), write }));
  }
}

class CSSSupportsRule extends CSSConditionRule {}

class CSSContainerRule extends CSSConditionRule {
  get containerName() {
    return /^(?!not )[^\s(]+(?= |$)/.exec(preludeOf(this))?.[0] ?? '';
  }

  get containerQuery() {
    return preludeOf(this).slice(this.containerName.length).trim();
  }
}

class CSSLayerBlockRule extends CSSGroupingRule {
  get name() {
    return preludeOf(this);
  }
}

class CSSLayerStatementRule extends CSSRule {
  get nameList() {
    return Object.freeze(preludeOf(this).split(','));
  }
}

class CSSScopeRule extends CSSGroupingRule {}

class CSSStartingStyleRule extends CSSGroupingRule {}

class CSSImportRule extends CSSRule {
  get href() {
    return /url\("(.*?)"\)/.exec(this.cssText)?.[1] ?? '';
  }

  get styleSheet() {
    const { objectOf, recordOf } = require('./style-sheet.js');
    const imported = recordOf(state(this).sheet)?.imports.get(preludeOf(this));
    return imported ? objectOf(imported) : null;
  }
}

class CSSNamespaceRule extends CSSRule {
  get namespaceURI() {
    return preludeOf(this);
  }

  get prefix() {
    return /^@namespace (\S+) url/.exec(this.cssText)?.[1] ?? '';
  }
}

class CSSFontFaceRule extends CSSRule {
  get style() {
    const text = this.cssText;
    const declarations = text.slice(text.indexOf('{') + 1, -1);
    return (state(this).style ??= makeDeclaration({
      holder: declarations,
      rule: this,
      descriptor: (name) => descriptorIn(text, name),
    }));
  }
}

class CSSPropertyRule extends CSSRule {
  get name() {
    return preludeOf(this);
  }

  get syntax() {
    return descriptorIn(this.cssText, 'syntax')?.slice(1, -1) ?? '';
  }

  get inherits() {
    return descriptorIn(this.cssText, 'inherits') === 'true';
  }

  get initialValue() {
    return descriptorIn(this.cssText, 'initial-value') ?? null;
  }
}

expose({
  CSSRule,
  CSSGroupingRule,
  CSSStyleRule,
  CSSNestedDeclarations,
  CSSConditionRule,
  CSSMediaRule,
  CSSSupportsRule,
  CSSContainerRule,
  CSSLayerBlockRule,
  CSSLayerStatementRule,
  CSSScopeRule,
  CSSStartingStyleRule,
  CSSImportRule,
  CSSNamespaceRule,
  CSSFontFaceRule,
  CSSPropertyRule,
});

/** @type {Record<number, string>} By the numbers of Stylo's `CssRuleType`. */
const INTERFACES = {
  1: 'CSSStyleRule',
  3: 'CSSImportRule',
  4: 'CSSMediaRule',
  5: 'CSSFontFaceRule',
  7: 'CSSKeyframesRule',
  8: 'CSSKeyframeRule',
  10: 'CSSNamespaceRule',
  12: 'CSSSupportsRule',
  16: 'CSSLayerBlockRule',
  17: 'CSSLayerStatementRule',
  18: 'CSSContainerRule',
  20: 'CSSPropertyRule',
  21: 'CSSScopeRule',
  22: 'CSSStartingStyleRule',
  24: 'CSSNestedDeclarations',
};

/**
 * @param {number} id
 * @param {number} type
 * @param {any} sheet
 * @param {any} parent
 */
function makeRule(id, type, sheet, parent) {
  const rule = Object.create(builtin(INTERFACES[type] ?? 'CSSRule').prototype);
  state.set(rule, { id, type, sheet, parent });
  return rule;
}

module.exports = { CSSRule, makeRule, ruleState: state };
