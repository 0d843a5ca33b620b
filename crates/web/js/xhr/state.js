// https://xhr.spec.whatwg.org/#states
const { slot } = require('../core/idl.js');

const STATES = {
  UNSENT: 0,
  OPENED: 1,
  HEADERS_RECEIVED: 2,
  LOADING: 3,
  DONE: 4,
};

/** What lasts from one `open()` to the next. */
class Exchange {
  /** @type {import('../fetch/header-list.js').HeaderList} */
  headers = [];
  sent = false;
  sentAt = 0;
  /** @type {{ abort(): void } | null} */
  transfer = null;
  timer = 0;
  /** The size of a body whose upload events are still to come. */
  uploading = 0;
  /** @type {any} The head of the response; none before it, or after an error. */
  head = null;
  /** @type {Uint8Array[]} */
  chunks = [];
  received = 0;
  /** @type {{ text: string, of: number } | null} */
  decoded = null;
  /** @type {unknown} The value of `response`, once it is made. */
  object = undefined;

  constructor(method = 'GET', url = '', synchronous = false) {
    this.method = method;
    this.url = url;
    this.synchronous = synchronous;
  }
}

/**
 * @typedef {object} XhrState
 * @property {number} readyState
 * @property {Exchange} exchange
 * @property {number} timeout
 * @property {boolean} withCredentials
 * @property {string} responseType
 * @property {string | null} overrideType
 * @property {any} upload Made when first asked for.
 */

/** @type {Slot<XhrState>} */
const state = slot('XMLHttpRequest');

module.exports = { Exchange, STATES, state };
