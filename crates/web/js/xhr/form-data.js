// https://xhr.spec.whatwg.org/#interface-formdata
const { domError, expose, slot } = require('../core/idl.js');
const { tagOf } = require('../fetch/extract.js');
const { iteratePairs } = require('../fetch/pair-iterator.js');

/** @typedef {[name: string, value: any][]} Entries A value is a string or a File. */

/** @type {Slot<{ entries: Entries }>} */
const state = slot('FormData');

class FormData {
  /**
   * @param {DomNode} [form]
   * @param {DomNode | null} [submitter]
   */
  constructor(form = undefined, submitter = null) {
    state.set(this, {
      entries: form === undefined ? [] : entriesOfForm(form, submitter),
    });
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {string} [filename]
   */
  append(name, value, filename = undefined) {
    state(this).entries.push(createEntry(name, value, filename, arguments.length));
  }

  /** @param {string} name */
  delete(name) {
    const key = toKey(name);
    state(this).entries = state(this).entries.filter((entry) => entry[0] !== key);
  }

  /** @param {string} name */
  get(name) {
    return valuesOf(this, name)[0] ?? null;
  }

  /** @param {string} name */
  getAll(name) {
    return valuesOf(this, name);
  }

  /** @param {string} name */
  has(name) {
    return valuesOf(this, name).length > 0;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {string} [filename]
   */
  set(name, value, filename = undefined) {
    const own = state(this);
    const entry = createEntry(name, value, filename, arguments.length);
    const first = own.entries.findIndex(([key]) => key === entry[0]);
    own.entries = own.entries.filter(([key]) => key !== entry[0]);
    own.entries.splice(first < 0 ? own.entries.length : first, 0, entry);
  }
}

iteratePairs(FormData, (formData) => state(formData).entries);

/** @param {unknown} name */
const toKey = (name) => `${name}`.toWellFormed();

/**
 * @param {FormData} formData
 * @param {unknown} name
 */
function valuesOf(formData, name) {
  const key = toKey(name);
  return state(formData).entries.flatMap((entry) => (entry[0] === key ? [entry[1]] : []));
}

/**
 * @param {DomNode} form
 * @param {DomNode | null} submitter
 */
function entriesOfForm(form, submitter) {
  const failure = "Failed to construct 'FormData':";
  if (!native.isNode(form) || tagOf(form) !== 'HTMLFormElement') {
    throw new TypeError(`${failure} parameter 1 is not of type 'HTMLFormElement'.`);
  }
  if (submitter !== null && !['submit', 'image'].includes(submitter.type)) {
    throw new TypeError(`${failure} The specified element is not a submit button.`);
  }
  if (submitter !== null && submitter.form !== form) {
    throw domError('NotFoundError', `${failure} The specified element is not owned by this form element.`);
  }
  const entries = require('../forms/entry-list.js').entryList(form, submitter);
  if (!entries) throw domError('InvalidStateError', `${failure} The form is constructing its entry list.`);
  return [...entries];
}

/**
 * https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#create-an-entry
 * @param {unknown} name
 * @param {any} value
 * @param {string | undefined} filename
 * @param {number} given How many arguments the page passed.
 * @returns {Entries[number]}
 */
function createEntry(name, value, filename, given) {
  if (given < 2) throw new TypeError(`2 arguments required, but only ${given} present.`);
  const blobs = typeof value === 'object' ? require('../file/blob.js') : null;
  const bytes = blobs?.bytesOf(value);
  if (!blobs || !bytes) {
    if (given > 2) throw new TypeError("Failed to execute on 'FormData': parameter 2 is not of type 'Blob'.");
    return [toKey(name), toKey(value)];
  }
  if (filename === undefined && blobs.isFile(value)) return [toKey(name), value];
  return [
    toKey(name),
    blobs.makeFile(bytes, filename === undefined ? 'blob' : toKey(filename), value.type, value.lastModified),
  ];
}

/**
 * @param {Entries} entries
 * @returns {FormData}
 */
function makeFormData(entries) {
  const formData = Object.create(FormData.prototype);
  state.set(formData, { entries });
  return formData;
}

/**
 * Undefined for anything but a FormData.
 * @param {unknown} formData
 */
const entriesOf = (formData) => state.peek(formData)?.entries;

/** @param {Entries} entries */
const encodeMultipart = (entries) => require('./multipart.js').encodeMultipart(entries);

expose({ FormData });
module.exports = { FormData, encodeMultipart, entriesOf, makeFormData };
