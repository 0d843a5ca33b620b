// https://html.spec.whatwg.org/multipage/forms.html#the-label-element
const { behavior } = require('../core/behavior.js');
const { expose } = require('../core/idl.js');
const { HTMLElement } = require('../html/html-element.js');
const { named, reflect, string } = require('../html/reflect.js');

class HTMLLabelElement extends HTMLElement {
  get control() {
    return native.labeledControl(this);
  }

  get form() {
    const control = native.labeledControl(this);
    return control && native.formOwner(control);
  }
}

reflect(HTMLLabelElement, { htmlFor: named('for', string) });

/** The controls to which a label is passing a click, which may bubble back to a label. */
const clicking = new Set();

behavior('label', {
  /** @param {DomNode} label */
  activates: (label) => native.labeledControl(label) !== null,

  /** @type {Activate} */
  activate(label, event) {
    const { isForInteractiveContent, syntheticClick } = require('../html/activation.js');
    const control = native.labeledControl(label);
    if (!control || clicking.has(control) || native.hasState(control, 'disabled')) return;
    if (control.contains(event.target) || isForInteractiveContent(label, event)) return;
    clicking.add(control);
    try {
      require('../focus/focus.js').focus(control, { visible: false });
      syntheticClick(control, { trusted: event.isTrusted, cause: event });
    } finally {
      clicking.delete(control);
    }
  },
});

expose({ HTMLLabelElement });
