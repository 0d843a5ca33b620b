// Members that several form controls share.
const { sameObject } = require('../html/collections.js');
const { actionUrl, boolean, converted, enumerated, string } = require('../html/reflect.js');

const ENCODINGS = ['application/x-www-form-urlencoded', 'multipart/form-data', 'text/plain'];
const METHODS = ['get', 'post', 'dialog'];

/** @typedef {ThisType<DomNode> & Record<string, any>} Mixin */

/**
 * @param {{ prototype: object }} Interface
 * @param {...object} mixins
 */
function include(Interface, ...mixins) {
  for (const mixin of mixins) Object.defineProperties(Interface.prototype, Object.getOwnPropertyDescriptors(mixin));
}

/** @type {Mixin} */
const FORM_OWNER = {
  get form() {
    return native.formOwner(this);
  },
};

/** @type {Mixin} */
const LABELS = {
  get labels() {
    if (native.inputType(this) === 'hidden') return null;
    return sameObject(this, 'labels', () => require('../dom/collections.js').liveNodeList(() => native.labelsOf(this)));
  },
};

/**
 * https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#the-constraint-validation-api
 * @type {Mixin}
 */
const VALIDATION = {
  get willValidate() {
    return native.willValidate(this);
  },

  get validity() {
    return sameObject(this, 'validity', () => require('./validation/validity-state.js').makeValidityState(this));
  },

  get validationMessage() {
    return require('./validation/messages.js').validationMessage(this);
  },

  checkValidity() {
    return require('./validation/validate.js').validate([this], { report: false });
  },

  reportValidity() {
    return require('./validation/validate.js').validate([this], { report: true });
  },

  /** @param {string} message */
  setCustomValidity(message) {
    require('./state.js').stateOf(this).customError = `${message}`;
    require('./validation/validate.js').refreshValidity(this);
  },
};

/** The attributes by which a submit button overrides its form. */
const SUBMITTER_PROPERTIES = {
  formAction: actionUrl,
  formEnctype: enumerated(ENCODINGS, '', ENCODINGS[0]),
  formMethod: enumerated(METHODS, '', 'get'),
  formNoValidate: boolean,
  formTarget: string,
};

const autocomplete = converted((text) => text?.trim().toLowerCase() ?? '');

module.exports = { ENCODINGS, FORM_OWNER, LABELS, METHODS, SUBMITTER_PROPERTIES, VALIDATION, autocomplete, include };
