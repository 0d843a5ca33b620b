// https://drafts.csswg.org/cssom/#the-elementcssinlinestyle-mixin
const { partial, slot } = require('../core/idl.js');

/** @type {Slot<any>} */
const inlineStyle = slot('InlineStyle');

/** @type {typeof import('./declaration.js') | undefined} */
let declarations;

/** @param {DomNode} element */
function styleOf(element) {
  if (!native.isNode(element)) throw new TypeError('Illegal invocation');
  declarations ??= require('./declaration.js');
  return inlineStyle.set(element, declarations.makeDeclaration({ holder: element }));
}

partial(['HTMLElement', 'SVGElement', 'MathMLElement'], {
  get style() {
    return inlineStyle.peek(this) ?? styleOf(this);
  },

  set style(text) {
    this.style.cssText = text;
  },
});
