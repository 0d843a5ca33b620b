// https://drafts.csswg.org/cssom/#namespacedef-css
const { globals } = require('../core/idl.js');

const CSS = {
  get highlights() {
    return require('./highlight.js').highlights;
  },

  /**
   * https://drafts.csswg.org/cssom/#serialize-an-identifier
   * @param {string} identifier
   */
  escape(identifier) {
    if (arguments.length === 0) throw new TypeError("Failed to execute 'escape' on 'CSS': 1 argument required.");
    const text = `${identifier}`;
    if (text === '-') return '\\-';
    return text.replace(/[^\w\u0080-\uffff-]|(?<=^-?)\d/g, (character) => {
      const code = character.charCodeAt(0);
      if (code === 0) return '\ufffd';
      return code < 0x20 || code === 0x7f || /\d/.test(character) ? `\\${code.toString(16)} ` : `\\${character}`;
    });
  },

  /**
   * https://drafts.csswg.org/css-conditional/#dom-css-supports
   * @param {string} conditionOrProperty
   * @param {string[]} value
   */
  supports(conditionOrProperty, ...value) {
    if (value.length === 0) return native.supportsCondition(conditionOrProperty);
    return native.supportsDeclaration(conditionOrProperty, value[0]);
  },

  /**
   * https://drafts.css-houdini.org/css-properties-values-api/#the-registerproperty-function
   * @param {{ name: string, syntax?: string, inherits: boolean, initialValue?: string }} definition
   */
  registerProperty({ name, syntax = '*', inherits, initialValue }) {
    if (name === undefined || inherits === undefined) throw new TypeError('Required member is undefined.');
    native.registerProperty(realm.document, name, syntax, inherits, initialValue);
  },
};
Object.defineProperty(CSS, Symbol.toStringTag, { value: 'CSS', configurable: true });

globals({ CSS });
