// https://html.spec.whatwg.org/multipage/forms.html#the-form-element
const { behavior } = require('../core/behavior.js');
const { domError, expose } = require('../core/idl.js');
const { HTMLElement } = require('../html/html-element.js');
const { actionUrl, boolean, enumerated, named, reflect, string, tokens } = require('../html/reflect.js');
const { ENCODINGS, METHODS } = require('./mixins.js');

class HTMLFormElement extends HTMLElement {
  get elements() {
    return require('./controls-collection.js').controlsCollection(this);
  }

  get length() {
    return require('./controls-collection.js').controlsCollection(this).length;
  }

  submit() {
    require('./submit.js').submitForm(this, null);
  }

  /** @param {DomNode | null} submitter */
  requestSubmit(submitter = null) {
    if (submitter && !require('./press.js').isSubmitButton(submitter)) {
      throw new TypeError('The specified element is not a submit button.');
    }
    if (submitter && native.formOwner(submitter) !== this) {
      throw domError('NotFoundError', 'The specified element is not owned by this form element.');
    }
    require('./submit.js').requestSubmit(this, submitter);
  }

  reset() {
    require('./reset.js').resetForm(this);
  }

  checkValidity() {
    return require('./validation/validate.js').validate(native.listedElements(this), { report: false });
  }

  reportValidity() {
    return require('./validation/validate.js').validate(native.listedElements(this), { report: true });
  }

  [Symbol.iterator]() {
    return require('./controls-collection.js').controlsCollection(this)[Symbol.iterator]();
  }
}

const enctype = named('enctype', enumerated(ENCODINGS, ENCODINGS[0]));
reflect(HTMLFormElement, {
  acceptCharset: named('accept-charset', string),
  action: actionUrl,
  autocomplete: enumerated(['on', 'off'], 'on'),
  enctype,
  encoding: enctype,
  method: enumerated(METHODS, 'get'),
  name: string,
  noValidate: boolean,
  target: string,
  rel: string,
  relList: named('rel', tokens(['noreferrer', 'noopener', 'opener'])),
});

// https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem
native.namedGetter(HTMLFormElement.prototype, (form, key) => {
  if (key[0] >= '0' && key[0] <= '9' && /^\d+$/.test(key)) {
    return require('./controls-collection.js').controlsCollection(form)[key];
  }
  const found = native.namedControls(form, key);
  return found.length > 1 ? require('./controls-collection.js').radioNodeList(form, key) : found[0];
});

behavior('form', { created: native.refreshGroupValidity });

expose({ HTMLFormElement });
