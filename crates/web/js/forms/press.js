// What buttons of both kinds do when pressed.
// https://html.spec.whatwg.org/multipage/form-elements.html#the-button-element:activation-behaviour
const { slot } = require('../core/idl.js');
const { keywordOf } = require('../html/reflect.js');

/**
 * Where an image button was last clicked.
 * @type {Slot<{ x: number, y: number }>}
 */
const clickPoint = slot('ImageButton');

/**
 * The type of a <button> or an <input>; null for other elements.
 * @param {DomNode} element
 */
function buttonType(element) {
  if (element.localName !== 'button') return native.inputType(element);
  const written = keywordOf(element.getAttribute('type'), ['submit', 'reset', 'button']);
  return written ?? (element.hasAttribute('commandfor') || element.hasAttribute('command') ? 'button' : 'submit');
}

/** @param {DomNode} element */
const isSubmitButton = (element) => ['submit', 'image'].includes(buttonType(element) ?? '');

/** @param {DomNode} input */
const coordinateOf = (input) => clickPoint.peek(input) ?? { x: 0, y: 0 };

/**
 * A button with nothing to do leaves the click to a link around it.
 * @param {DomNode} button
 */
function hasAction(button) {
  if (button.hasAttribute('popovertarget') || button.hasAttribute('commandfor')) return true;
  return buttonType(button) !== 'button' && native.formOwner(button) !== null;
}

/**
 * @param {DomNode} button
 * @param {any} event
 */
function pressButton(button, event) {
  const type = buttonType(button);
  const form = native.formOwner(button);
  if (!form || type === 'button') return require('../html/invokers.js').invokeTarget(button);
  if (type === 'reset') return require('./reset.js').resetForm(form);
  if (type === 'image') {
    clickPoint.set(
      button,
      event.detail ? { x: Math.round(event.offsetX), y: Math.round(event.offsetY) } : { x: 0, y: 0 },
    );
  }
  require('./submit.js').requestSubmit(form, button);
}

module.exports = { buttonType, coordinateOf, hasAction, isSubmitButton, pressButton };
