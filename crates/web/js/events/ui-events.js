// https://w3c.github.io/uievents/ and https://w3c.github.io/pointerevents/
const { constants, expose } = require('../core/idl.js');
const { Event, defineEvent, initialize, state } = require('./event.js');

const MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };
/** @type {Record<string, string>} */
const MODIFIER_FIELDS = { Control: 'ctrlKey', Shift: 'shiftKey', Alt: 'altKey', Meta: 'metaKey' };

/**
 * @this {any}
 * @param {string} key
 */
function getModifierState(key) {
  return state(this)[MODIFIER_FIELDS[key]] ?? false;
}

/**
 * A legacy `init…Event` method, whose arguments after the first three set these fields.
 * @param {string} names
 */
function initializer(names) {
  /** @type {(this: any, type: string, bubbles: boolean, cancelable: boolean, ...values: any[]) => void} */
  return function (type, bubbles, cancelable, ...values) {
    const given = names.split(' ').map((name, i) => [name, values[i]]);
    initialize(this, type, bubbles, cancelable, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
  };
}

/**
 * The event's position from the padding edge of its target.
 * @param {any} event
 * @param {'X' | 'Y'} axis
 */
function offset(event, axis) {
  const { target } = state(event);
  if (target?.nodeType !== 1) return event[`page${axis}`];
  const { clientX, clientY } = state(event);
  const distance = require('../view/local-point.js').localPoint(target, clientX, clientY)[axis === 'X' ? 0 : 1];
  return state(event).pointerId === undefined ? Math.round(distance) : distance;
}

const UIEvent = defineEvent(
  'UIEvent',
  Event,
  { view: null, detail: 0, which: 0 },
  { initUIEvent: initializer('view detail') },
);

const FocusEvent = defineEvent('FocusEvent', UIEvent, { relatedTarget: null });

const MouseEvent = defineEvent(
  'MouseEvent',
  UIEvent,
  {
    screenX: 0,
    screenY: 0,
    clientX: 0,
    clientY: 0,
    ...MODIFIERS,
    button: 0,
    buttons: 0,
    relatedTarget: null,
    movementX: 0,
    movementY: 0,
  },
  {
    get x() {
      return state(this).clientX;
    },
    get y() {
      return state(this).clientY;
    },
    get pageX() {
      return state(this).clientX + (realm.global.scrollX ?? 0);
    },
    get pageY() {
      return state(this).clientY + (realm.global.scrollY ?? 0);
    },
    get offsetX() {
      return offset(this, 'X');
    },
    get offsetY() {
      return offset(this, 'Y');
    },
    get layerX() {
      return offset(this, 'X');
    },
    get layerY() {
      return offset(this, 'Y');
    },
    get which() {
      const { trusted, type, button, buttons } = state(this);
      return trusted && buttons === 0 && /move|over|out|enter|leave/.test(type) ? 0 : button + 1;
    },
    get fromElement() {
      return /over|enter/.test(this.type) ? this.relatedTarget : this.target;
    },
    get toElement() {
      return /out|leave/.test(this.type) ? this.relatedTarget : this.target;
    },
    getModifierState,
    initMouseEvent: initializer(
      'view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget',
    ),
  },
);

const PointerEvent = defineEvent(
  'PointerEvent',
  MouseEvent,
  {
    pointerId: 0,
    width: 1,
    height: 1,
    pressure: 0,
    tangentialPressure: 0,
    tiltX: 0,
    tiltY: 0,
    twist: 0,
    pointerType: '',
    isPrimary: false,
  },
  {
    getCoalescedEvents() {
      return this.isTrusted && this.type === 'pointermove' ? [this] : [];
    },
    /** @returns {any[]} */
    getPredictedEvents: () => [],
  },
);

const WheelEvent = defineEvent(
  'WheelEvent',
  MouseEvent,
  { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0 },
  {
    get wheelDeltaX() {
      return -state(this).deltaX || 0;
    },
    get wheelDeltaY() {
      return -state(this).deltaY || 0;
    },
    get wheelDelta() {
      return this.wheelDeltaY || this.wheelDeltaX;
    },
  },
);
constants(WheelEvent, { DOM_DELTA_PIXEL: 0, DOM_DELTA_LINE: 1, DOM_DELTA_PAGE: 2 });

const DragEvent = defineEvent('DragEvent', MouseEvent, { dataTransfer: null });

const KeyboardEvent = defineEvent(
  'KeyboardEvent',
  UIEvent,
  { key: '', code: '', location: 0, ...MODIFIERS, repeat: false, isComposing: false, charCode: 0, keyCode: 0 },
  {
    get which() {
      return state(this).keyCode || state(this).which;
    },
    getModifierState,
    initKeyboardEvent: initializer('view key location ctrlKey altKey shiftKey metaKey'),
  },
);
constants(KeyboardEvent, {
  DOM_KEY_LOCATION_STANDARD: 0,
  DOM_KEY_LOCATION_LEFT: 1,
  DOM_KEY_LOCATION_RIGHT: 2,
  DOM_KEY_LOCATION_NUMPAD: 3,
});

const InputEvent = defineEvent(
  'InputEvent',
  UIEvent,
  { data: null, isComposing: false, inputType: '', dataTransfer: null, targetRanges: null },
  {
    getTargetRanges() {
      return [...(state(this).targetRanges ?? [])];
    },
  },
);
delete InputEvent.prototype.targetRanges;

const TextEvent = defineEvent('TextEvent', UIEvent, { data: '' }, { initTextEvent: initializer('view data') });
const CompositionEvent = defineEvent(
  'CompositionEvent',
  UIEvent,
  { data: '' },
  { initCompositionEvent: initializer('view data') },
);
const TouchEvent = defineEvent('TouchEvent', UIEvent, {
  touches: [],
  targetTouches: [],
  changedTouches: [],
  ...MODIFIERS,
});

expose({
  UIEvent,
  FocusEvent,
  MouseEvent,
  PointerEvent,
  WheelEvent,
  DragEvent,
  KeyboardEvent,
  InputEvent,
  TextEvent,
  CompositionEvent,
  TouchEvent,
});
