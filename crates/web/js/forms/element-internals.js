// https://html.spec.whatwg.org/multipage/custom-elements.html#the-elementinternals-interface
const { builtin, domError, expose, illegal, slot } = require('../core/idl.js');
const { ARIA_PROPERTIES } = require('../html/aria.js');
const { sameObject } = require('../html/collections.js');
const { customStateOf } = require('./custom-control.js');
const { LABELS, VALIDATION } = require('./mixins.js');
const { anyFlag } = require('./validation/constraints.js');
const { refreshValidity, validate } = require('./validation/validate.js');

/** @type {Slot<{ element: DomNode, aria: Record<string, any> }>} */
const state = slot('ElementInternals');
/** @type {Slot<ElementInternals>} */
const attached = slot('AttachedInternals');

class ElementInternals {
  constructor() {
    illegal();
  }

  get shadowRoot() {
    return native.shadowRoot(state(this).element);
  }

  get states() {
    return sameObject(this, 'states', () => require('../html/custom-state-set.js').makeStateSet(state(this).element));
  }

  get form() {
    return native.formOwner(controlOf(this));
  }

  get labels() {
    return Reflect.get(LABELS, 'labels', controlOf(this));
  }

  get willValidate() {
    return native.willValidate(controlOf(this));
  }

  get validity() {
    return Reflect.get(VALIDATION, 'validity', controlOf(this));
  }

  get validationMessage() {
    return customStateOf(controlOf(this)).message;
  }

  checkValidity() {
    return validate([controlOf(this)], { report: false });
  }

  reportValidity() {
    return validate([controlOf(this)], { report: true });
  }

  /** @param {any} value */
  setFormValue(value) {
    customStateOf(controlOf(this)).value = submissionValue(value);
  }

  /**
   * @param {Record<string, any> | null} [given]
   * @param {DomNode} [anchor]
   */
  setValidity(given = undefined, message = '', anchor = undefined) {
    const control = controlOf(this);
    const { VALIDITY_FLAGS } = require('./validation/validity-state.js');
    const flags = Object.fromEntries(VALIDITY_FLAGS.map((flag) => [flag, Boolean(given?.[flag])]));
    if (anyFlag(flags) && !message) {
      throw new TypeError(
        'The second argument should not be empty if one or more flags in the first argument are true.',
      );
    }
    Object.assign(customStateOf(control), {
      flags,
      message: anyFlag(flags) ? `${message}` : '',
      anchor: anchor ?? null,
    });
    refreshValidity(control);
  }
}

// These are the element's default semantics, which its own attributes override.
for (const name in ARIA_PROPERTIES) {
  Object.defineProperty(ElementInternals.prototype, name, {
    get() {
      return state(this).aria[name] ?? null;
    },
    set(value) {
      const { element, aria } = state(this);
      const attribute = name
        .replace(/^aria/, 'aria-')
        .replace(/Elements?$/, '')
        .toLowerCase();
      if (value === null || value === undefined) aria[name] = null;
      else if (name.endsWith('Elements')) aria[name] = Object.freeze([...value]);
      else aria[name] = name.endsWith('Element') ? value : `${value}`;
      if (name.endsWith('Elements')) native.setAriaElements(element, attribute, aria[name], true);
      else if (!name.endsWith('Element')) native.setDefaultAria(element, attribute, aria[name]);
    },
    configurable: true,
  });
}

/** @param {ElementInternals} internals */
function controlOf(internals) {
  const { element } = state(internals);
  if (native.hasState(element, 'form-associated')) return element;
  throw domError('NotSupportedError', 'The target element is not a form-associated custom element.');
}

/** @param {any} value */
function submissionValue(value) {
  if (value === null || value === undefined) return null;
  if (value instanceof builtin('FormData')) return [...require('../xhr/form-data.js').entriesOf(value)];
  return require('../file/blob.js').isFile(value) ? value : `${value}`;
}

/** @param {DomNode} element */
function attachInternals(element) {
  const definition = require('../dom/custom-elements.js').definitionOf(element);
  /** @param {string} reason */
  const refusal = (reason) =>
    domError('NotSupportedError', `Failed to execute 'attachInternals' on 'HTMLElement': ${reason}`);
  if (!definition || definition.name !== element.localName)
    throw refusal('Unable to attach ElementInternals to non-custom elements.');
  if (definition.disableInternals) throw refusal('ElementInternals is disabled by disabledFeature static field.');
  if (attached.peek(element)) throw refusal('ElementInternals for the specified element was already attached.');
  const internals = Object.create(ElementInternals.prototype);
  state.set(internals, { element, aria: {} });
  return attached.set(element, internals);
}

expose({ ElementInternals });
module.exports = { attachInternals };
