// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#validitystate
const { expose, illegal, slot } = require('../../core/idl.js');
const { anyFlag, flagsOf } = require('./constraints.js');

const VALIDITY_FLAGS = [
  'valueMissing',
  'typeMismatch',
  'patternMismatch',
  'tooLong',
  'tooShort',
  'rangeUnderflow',
  'rangeOverflow',
  'stepMismatch',
  'badInput',
  'customError',
];

/** @type {Slot<DomNode>} */
const controlOf = slot('ValidityState');

class ValidityState {
  constructor() {
    illegal();
  }

  get valid() {
    return !anyFlag(flagsOf(controlOf(this)));
  }
}

for (const flag of VALIDITY_FLAGS) {
  Object.defineProperty(ValidityState.prototype, flag, {
    get() {
      return Boolean(flagsOf(controlOf(this))[flag]);
    },
    configurable: true,
  });
}

/** @param {DomNode} control */
function makeValidityState(control) {
  const validity = Object.create(ValidityState.prototype);
  controlOf.set(validity, control);
  return validity;
}

expose({ ValidityState });
module.exports = { VALIDITY_FLAGS, makeValidityState };
