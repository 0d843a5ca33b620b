// https://html.spec.whatwg.org/multipage/form-elements.html#the-fieldset-element
const { behavior } = require('../core/behavior.js');
const { expose } = require('../core/idl.js');
const { sameCollection } = require('../html/collections.js');
const { HTMLElement } = require('../html/html-element.js');
const { boolean, reflect, string } = require('../html/reflect.js');
const { isHtml } = require('../html/tree.js');
const { FORM_OWNER, VALIDATION, include } = require('./mixins.js');

class HTMLFieldSetElement extends HTMLElement {
  get type() {
    return 'fieldset';
  }

  get elements() {
    return sameCollection(this, 'elements', () => native.listedElements(this));
  }
}

include(HTMLFieldSetElement, FORM_OWNER, VALIDATION);
reflect(HTMLFieldSetElement, { disabled: boolean, name: string });

class HTMLLegendElement extends HTMLElement {
  get form() {
    return isHtml(this.parentNode, 'fieldset') ? native.formOwner(this.parentNode) : null;
  }
}

reflect(HTMLLegendElement, { align: string });

behavior('fieldset', {
  created: native.refreshGroupValidity,

  /** @type {AttributeChanged} */
  attributeChanged(fieldset, name) {
    if (name !== 'disabled') return;
    const { refreshValidity } = require('./validation/validate.js');
    for (const control of native.listedElements(fieldset)) {
      refreshValidity(control);
      if (native.hasState(control, 'form-associated')) require('./custom-control.js').followForm(control);
    }
  },
});

expose({ HTMLFieldSetElement, HTMLLegendElement });
