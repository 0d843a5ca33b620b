// https://dom.spec.whatwg.org/#interface-event
const { constants, expose, slot } = require('../core/idl.js');
const { now } = require('../core/loop.js');

/** @type {Slot<any>} */
const state = slot('Event');
const { defineProperty } = Object;

const IS_TRUSTED = {
  get() {
    return state(this).trusted;
  },
  enumerable: true,
};

class Event {
  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    if (arguments.length === 0)
      throw new TypeError("Failed to construct 'Event': 1 argument required, but only 0 present.");
    state.set(this, {
      type: `${type}`,
      bubbles: !!init?.bubbles,
      cancelable: !!init?.cancelable,
      composed: !!init?.composed,
      trusted: false,
      timeStamp: now(),
      target: null,
      currentTarget: null,
      relatedTarget: null,
      phase: 0,
      path: null,
      canceled: false,
      stopped: false,
      stoppedImmediately: false,
      passive: false,
    });
    defineProperty(this, 'isTrusted', IS_TRUSTED);
  }

  get type() {
    return state(this).type;
  }

  get target() {
    return state(this).target;
  }

  get srcElement() {
    return state(this).target;
  }

  get currentTarget() {
    return state(this).currentTarget;
  }

  get eventPhase() {
    return state(this).phase;
  }

  get bubbles() {
    return state(this).bubbles;
  }

  get cancelable() {
    return state(this).cancelable;
  }

  get composed() {
    return state(this).composed;
  }

  get timeStamp() {
    return state(this).timeStamp;
  }

  get defaultPrevented() {
    return state(this).canceled;
  }

  get returnValue() {
    return !state(this).canceled;
  }

  set returnValue(value) {
    if (!value) cancel(this);
  }

  get cancelBubble() {
    return state(this).stopped;
  }

  set cancelBubble(value) {
    if (value) state(this).stopped = true;
  }

  composedPath() {
    return require('./dispatch.js').visiblePath(state(this));
  }

  preventDefault() {
    cancel(this);
  }

  stopPropagation() {
    state(this).stopped = true;
  }

  stopImmediatePropagation() {
    const event = state(this);
    event.stopped = event.stoppedImmediately = true;
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    initialize(this, type, bubbles, cancelable);
  }
}

/** @param {Event} event */
function cancel(event) {
  const current = state(event);
  if (current.cancelable && !current.passive) current.canceled = true;
}

/**
 * What the legacy `init…Event` methods do.
 * @param {any} event
 * @param {string} type
 * @param {boolean} bubbles
 * @param {boolean} cancelable
 * @param {object} [fields]
 */
function initialize(event, type, bubbles, cancelable, fields) {
  const current = state(event);
  if (current.path) return;
  /** @type {object} */
  const fresh = { trusted: false, canceled: false, stopped: false, stoppedImmediately: false, target: null };
  Object.assign(current, fresh, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable }, fields);
}

/**
 * An event interface whose attributes come from its init dictionary. Each default also says how a value is converted.
 * @param {string} name
 * @param {any} Parent
 * @param {Record<string, any>} defaults
 * @param {Record<string, any> & ThisType<any>} [members]
 * @returns {any}
 */
function defineEvent(name, Parent, defaults, members = {}) {
  const fields = Object.keys(defaults);
  const Interface = class extends Parent {
    /**
     * @param {string} type
     * @param {any} [init]
     */
    constructor(type, init = undefined) {
      super(type, init);
      const event = state(this);
      for (let i = 0; i < fields.length; i++) event[fields[i]] = converted(init?.[fields[i]], defaults[fields[i]]);
    }
  };
  defineProperty(Interface, 'name', { value: name });
  for (const field of fields) {
    defineProperty(Interface.prototype, field, {
      get() {
        return state(this)[field];
      },
      configurable: true,
    });
  }
  Object.defineProperties(Interface.prototype, Object.getOwnPropertyDescriptors(members));
  return Interface;
}

/**
 * @param {any} value
 * @param {any} fallback
 */
function converted(value, fallback) {
  if (value === undefined) return fallback;
  if (typeof fallback === 'number') return Number(value) || 0;
  if (typeof fallback === 'string') return `${value}`;
  return typeof fallback === 'boolean' ? !!value : value;
}

const CustomEvent = defineEvent(
  'CustomEvent',
  Event,
  { detail: null },
  {
    /** @type {(type: string, bubbles?: boolean, cancelable?: boolean, detail?: any) => void} */
    initCustomEvent(type, bubbles, cancelable, detail = null) {
      initialize(this, type, bubbles, cancelable, { detail });
    },
  },
);

constants(Event, { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 });
expose({ Event, CustomEvent });

module.exports = { Event, cancel, defineEvent, initialize, state };
