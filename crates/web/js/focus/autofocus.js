// https://html.spec.whatwg.org/multipage/interaction.html#the-autofocus-attribute
const { behavior } = require('../core/behavior.js');
const { onFrame, requestFrame } = require('../core/loop.js');

/** @type {DomNode[]} */
const candidates = [];
/** A document gives the focus away by itself only once. */
let processed = false;

behavior(['input', 'textarea', 'select', 'button'], {
  /** @param {DomNode} element */
  connected(element) {
    if (processed || !element.hasAttribute('autofocus') || element.ownerDocument !== realm.document) return;
    candidates.push(element);
    requestFrame();
  },
});

// The first phase of a frame, so that animation frame callbacks find the focus in place.
onFrame('scroll', () => {
  if (candidates.length === 0) return;
  const { focus, isFocusable } = require('./focus.js');
  const target = candidates.splice(0).find(isFocusable);
  const taken = native.focused(realm.document) !== null;
  processed = taken || target !== undefined;
  if (target && !taken) focus(target);
});
