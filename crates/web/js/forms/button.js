// https://html.spec.whatwg.org/multipage/form-elements.html#the-button-element
const { behavior } = require('../core/behavior.js');
const { expose } = require('../core/idl.js');
const { HTMLElement } = require('../html/html-element.js');
const { COMMAND_PROPERTIES, POPOVER_TARGET_PROPERTIES } = require('../html/invokers.js');
const { boolean, converted, reflect, string } = require('../html/reflect.js');
const { FORM_OWNER, LABELS, SUBMITTER_PROPERTIES, VALIDATION, include } = require('./mixins.js');
const { buttonType, hasAction, pressButton } = require('./press.js');

class HTMLButtonElement extends HTMLElement {}

include(HTMLButtonElement, FORM_OWNER, LABELS, VALIDATION);
reflect(HTMLButtonElement, {
  ...SUBMITTER_PROPERTIES,
  ...POPOVER_TARGET_PROPERTIES,
  ...COMMAND_PROPERTIES,
  type: converted((_, button) => buttonType(button)),
  disabled: boolean,
  name: string,
  value: string,
});

behavior('button', {
  activates: hasAction,

  /** @type {Activate} */
  activate(button, event) {
    if (!native.hasState(button, 'disabled')) pressButton(button, event);
  },
});

expose({ HTMLButtonElement });
