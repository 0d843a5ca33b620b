// https://html.spec.whatwg.org/multipage/form-elements.html#the-output-element
const { expose, slot } = require('../core/idl.js');
const { HTMLElement } = require('../html/html-element.js');
const { named, reflect, string, tokens } = require('../html/reflect.js');
const { FORM_OWNER, LABELS, VALIDATION, include } = require('./mixins.js');

/**
 * The default value, once script has replaced the text.
 * @type {Slot<{ text: string | null }>}
 */
const override = slot('HTMLOutputElement');

/** @param {DomNode} output */
const defaultValueOf = (output) => override.peek(output)?.text ?? output.textContent;

class HTMLOutputElement extends HTMLElement {
  get type() {
    return 'output';
  }

  /** @type {string} */
  get value() {
    return this.textContent;
  }

  set value(value) {
    override.set(this, { text: defaultValueOf(this) });
    this.textContent = `${value}`;
  }

  get defaultValue() {
    return defaultValueOf(this);
  }

  set defaultValue(value) {
    if (typeof override.peek(this)?.text === 'string') override.set(this, { text: `${value}` });
    else this.textContent = `${value}`;
  }
}

/** @param {DomNode} output */
function resetOutput(output) {
  output.textContent = defaultValueOf(output);
  override.set(output, { text: null });
}

include(HTMLOutputElement, FORM_OWNER, LABELS, VALIDATION);
reflect(HTMLOutputElement, { htmlFor: named('for', tokens()), name: string });

expose({ HTMLOutputElement });
module.exports = { resetOutput };
