// https://html.spec.whatwg.org/multipage/interaction.html#activation
const { builtin } = require('../core/idl.js');
const { createEvent, dispatch } = require('../events/event-target.js');

/** https://html.spec.whatwg.org/multipage/dom.html#interactive-content */
const INTERACTIVE = `a[href], audio[controls], button, details, embed, iframe, img[usemap], input:not([type=hidden i]),
  label, select, textarea, video[controls]`;

/** What a click passes on to the click that it causes. */
const INHERITED = ['screenX', 'screenY', 'clientX', 'clientY', 'ctrlKey', 'shiftKey', 'altKey', 'metaKey'];

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#fire-a-synthetic-pointer-event
 * @param {DomNode} element
 * @param {{ trusted?: boolean, cause?: any }} [how]
 */
function syntheticClick(element, { trusted = false, cause = undefined } = {}) {
  const view = element.ownerDocument.defaultView;
  /** @type {Record<string, any>} */
  const init = { bubbles: true, cancelable: true, composed: true, view, pointerId: -1 };
  if (cause) for (const name of INHERITED) init[name] = cause[name];
  const PointerEvent = builtin('PointerEvent');
  dispatch(element, trusted ? createEvent('PointerEvent', 'click', init) : new PointerEvent('click', init));
}

/**
 * Whether the event was aimed at interactive content inside `container`, which then leaves it alone.
 * @param {DomNode} container
 * @param {any} event
 */
function isForInteractiveContent(container, event) {
  const inner = event.target?.closest?.(INTERACTIVE);
  return Boolean(inner) && inner !== container && container.contains(inner);
}

module.exports = { isForInteractiveContent, syntheticClick };
