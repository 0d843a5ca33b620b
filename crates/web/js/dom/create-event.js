// https://dom.spec.whatwg.org/#dom-document-createevent
const { builtin, domError } = require('../core/idl.js');

const NAMES = `BeforeUnloadEvent CompositionEvent CustomEvent DragEvent Event FocusEvent HashChangeEvent KeyboardEvent
  MessageEvent MouseEvent StorageEvent TextEvent UIEvent AnimationEvent ErrorEvent PopStateEvent TransitionEvent WheelEvent`;

const INTERFACES = new Map([
  ...NAMES.split(/\s+/).map((name) => /** @type {[string, string]} */ ([name.toLowerCase(), name])),
  ['events', 'Event'],
  ['htmlevents', 'Event'],
  ['svgevents', 'Event'],
  ['keyboardevents', 'KeyboardEvent'],
  ['mouseevents', 'MouseEvent'],
  ['uievents', 'UIEvent'],
]);
if (realm.setup.touch) INTERFACES.set('touchevent', 'TouchEvent');

/** @param {string} name */
function createEvent(name) {
  const Interface = builtin(INTERFACES.get(name.toLowerCase()) ?? '');
  if (!Interface) throw domError('NotSupportedError', `The provided event type ('${name}') is invalid.`);
  return new Interface('');
}

module.exports = { createEvent };
