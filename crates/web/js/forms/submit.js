// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-submission-algorithm
const { warn } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');
const { keywordOf, resolveAgainst } = require('../html/reflect.js');
const { markInteracted } = require('./change.js');
const { ENCODINGS, METHODS } = require('./mixins.js');
const { coordinateOf } = require('./press.js');
const { validate } = require('./validation/validate.js');

/** @typedef {import('./entry-list.js').Entry} Entry */

/** @type {Set<DomNode>} */
const firingEvents = new Set();

/**
 * An attribute of the form, or the submitter's override of it.
 * @param {DomNode} form
 * @param {DomNode | null} submitter
 * @param {string} name
 * @returns {string | null}
 */
const setting = (form, submitter, name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);

/** @param {DomNode} form */
function canNavigate(form) {
  if (!form.isConnected) warn('Form submission canceled because the form is not connected');
  return form.isConnected && form.ownerDocument.defaultView !== null && !realm.navigable.sandboxes('allow-forms');
}

/**
 * Submits as a person does: validation and the `submit` event come first.
 * @param {DomNode} form
 * @param {DomNode | null} submitter
 */
function requestSubmit(form, submitter) {
  if (firingEvents.has(form) || !canNavigate(form)) return;
  firingEvents.add(form);
  const controls = native.listedElements(form);
  controls.forEach(markInteracted);
  const allowed =
    (setting(form, submitter, 'novalidate') !== null || validate(controls, { report: true })) &&
    fire(form, 'submit', { bubbles: true, cancelable: true, submitter }, 'SubmitEvent');
  firingEvents.delete(form);
  if (allowed) submitForm(form, submitter);
}

/**
 * @param {DomNode} form
 * @param {DomNode | null} submitter
 */
function submitForm(form, submitter) {
  if (!canNavigate(form)) return;
  const encoding = require('../browsing/charset.js').formEncoding(form);
  const entries = require('./entry-list.js').entryList(form, submitter, encoding);
  const method = keywordOf(setting(form, submitter, 'method'), METHODS) ?? 'get';
  if (!entries) return;
  if (method === 'dialog') return closeEnclosingDialog(form, submitter);

  const action = resolveAgainst(form, setting(form, submitter, 'action') || form.ownerDocument.URL);
  if (action === null) return;
  const request =
    method === 'post' && /^https?:/.test(action)
      ? {
          url: action,
          method: 'POST',
          ...encodeBody(entries, encoding, keywordOf(setting(form, submitter, 'enctype'), ENCODINGS)),
        }
      : {
          url:
            method === 'get' && !action.startsWith('javascript:')
              ? withQuery(action, urlEncoded(entries, encoding))
              : action,
        };
  const { linkTarget } = require('../html/link-target.js');
  require('../browsing/navigate.js').followLink(form, {
    ...request,
    ...linkTarget(form, setting(form, submitter, 'target')),
  });
}

/**
 * @param {DomNode} form
 * @param {DomNode | null} submitter
 */
function closeEnclosingDialog(form, submitter) {
  const dialog = form.closest('dialog');
  if (!dialog) return;
  const isImage = submitter && native.inputType(submitter) === 'image';
  const result = isImage ? Object.values(coordinateOf(submitter)).join() : submitter?.getAttribute('value');
  require('../html/elements/dialog.js').closeDialog(dialog, submitter ? (result ?? '') : undefined);
}

/**
 * https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#convert-to-a-list-of-name-value-pairs
 * @param {Entry[]} entries
 */
function textPairs(entries) {
  /** @param {string} text */
  const withCrLf = (text) => text.replace(/\r\n|\r|\n/g, '\r\n');
  return entries.map(([name, value]) => [withCrLf(name), withCrLf(typeof value === 'string' ? value : value.name)]);
}

/** @param {Entry[]} entries @param {string} encoding */
const urlEncoded = (entries, encoding) =>
  textPairs(entries)
    .map((pair) => pair.map((text) => native.formEncode(text, encoding)).join('='))
    .join('&');

/**
 * @param {string} url
 * @param {string} query
 */
const withQuery = (url, query) => url.replace(/^([^?#]*)[^#]*/, (_, path) => `${path}?${query}`);

/**
 * @param {Entry[]} entries
 * @param {string} encoding
 * @param {string} contentType
 */
function encodeBody(entries, encoding, contentType = ENCODINGS[0]) {
  if (contentType === 'multipart/form-data') {
    const { bytes, type } = require('../xhr/multipart.js').encodeMultipart(entries, encoding);
    return { body: bytes, contentType: type };
  }
  const plain = () =>
    textPairs(entries)
      .map(([name, value]) => `${name}=${value}\r\n`)
      .join('');
  return {
    body: native.encodeAs(contentType === 'text/plain' ? plain() : urlEncoded(entries, encoding), encoding),
    contentType,
  };
}

module.exports = { requestSubmit, submitForm };
