// https://drafts.csswg.org/css-highlight-api/. Highlights change only colours, so nothing else reads them.
const { expose, illegal, slot } = require('../core/idl.js');

/** @type {Slot<{ items: Set<any>, priority: number, type: string }>} */
const highlightState = slot('Highlight');
/** @type {Slot<{ items: Map<string, Highlight> }>} */
const registryState = slot('HighlightRegistry');

/**
 * The members that `setlike` and `maplike` declarations share.
 * @param {{ prototype: any }} Interface
 * @param {Slot<{ items: any }>} state
 */
function collection({ prototype }, state) {
  for (const name of ['has', 'delete', 'clear', 'keys', 'values', 'entries', Symbol.iterator]) {
    prototype[name] = function (/** @type {any} */ key) {
      return state(this).items[name](key);
    };
  }
  prototype.forEach = function (/** @type {Function} */ callback, /** @type {any} */ thisArg) {
    for (const [key, value] of state(this).items.entries()) callback.call(thisArg, value, key, this);
  };
  Object.defineProperty(prototype, 'size', {
    get() {
      return state(this).items.size;
    },
    configurable: true,
  });
}

class Highlight {
  /** @param {any[]} ranges */
  constructor(...ranges) {
    highlightState.set(this, { items: new Set(ranges), priority: 0, type: 'highlight' });
  }

  get priority() {
    return highlightState(this).priority;
  }

  set priority(value) {
    highlightState(this).priority = value | 0;
  }

  get type() {
    return highlightState(this).type;
  }

  set type(value) {
    if (['highlight', 'spelling-error', 'grammar-error'].includes(value)) highlightState(this).type = value;
  }

  /** @param {any} range */
  add(range) {
    highlightState(this).items.add(range);
    return this;
  }
}

class HighlightRegistry {
  constructor() {
    illegal();
  }

  /** @param {string} name */
  get(name) {
    return registryState(this).items.get(`${name}`);
  }

  /** @type {(name: string, highlight: Highlight) => HighlightRegistry} */
  set(name, highlight) {
    if (!highlightState.peek(highlight)) throw new TypeError("parameter 2 is not of type 'Highlight'.");
    registryState(this).items.set(`${name}`, highlight);
    return this;
  }
}

collection(Highlight, highlightState);
collection(HighlightRegistry, registryState);
expose({ Highlight, HighlightRegistry });

const highlights = Object.create(HighlightRegistry.prototype);
registryState.set(highlights, { items: new Map() });

module.exports = { highlights };
