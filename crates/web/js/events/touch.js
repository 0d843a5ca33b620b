// https://w3c.github.io/touch-events/#touch-interface
const { expose, illegal, slot } = require('../core/idl.js');

const NUMBERS = 'identifier screenX screenY clientX clientY pageX pageY radiusX radiusY rotationAngle force'.split(' ');

/** @type {Slot<Record<string, any>>} */
const fieldsOf = slot('Touch');
/** @type {Slot<Touch[]>} */
const touchesOf = slot('TouchList');

class Touch {
  /** @param {Record<string, any>} init */
  constructor(init) {
    if (init?.identifier === undefined || !init.target) {
      throw new TypeError("Failed to construct 'Touch': 'identifier' and 'target' are required.");
    }
    const numbers = Object.fromEntries(NUMBERS.map((name) => [name, Number(init[name] ?? 0)]));
    fieldsOf.set(this, { ...numbers, target: init.target });
  }
}

for (const name of ['target', ...NUMBERS]) {
  Object.defineProperty(Touch.prototype, name, {
    get() {
      return fieldsOf(this)[name];
    },
    configurable: true,
  });
}

class TouchList {
  constructor() {
    illegal();
  }

  get length() {
    return touchesOf(this).length;
  }

  /** @param {number} index */
  item(index) {
    return touchesOf(this)[index >>> 0] ?? null;
  }
}

Object.defineProperty(TouchList.prototype, Symbol.iterator, {
  value: Array.prototype.values,
  writable: true,
  configurable: true,
});

/** @param {Touch[]} touches */
function makeTouchList(touches) {
  const list = Object.assign(Object.create(TouchList.prototype), touches);
  touchesOf.set(list, touches);
  return list;
}

expose({ Touch, TouchList });
module.exports = { Touch, makeTouchList };
