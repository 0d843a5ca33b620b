// https://fetch.spec.whatwg.org/#response-class
const { expose, slot } = require('../core/idl.js');
const { extractBody } = require('./body.js');
const { includeBody } = require('./body-mixin.js');
const { cloneHeaders, defaultContentType, fillHeaders, makeHeaders } = require('./headers.js');

/** @typedef {InstanceType<typeof import('./body.js').Body>} Body */
/** @typedef {InstanceType<typeof import('./headers.js').Headers>} Headers */

/**
 * @typedef {object} ResponseState
 * @property {string} type
 * @property {string} url
 * @property {boolean} redirected
 * @property {number} status
 * @property {string} statusText
 * @property {Headers} headers
 * @property {Body | null} body
 */

/** @type {Slot<ResponseState>} */
const state = slot('Response');

const NULL_BODY_STATUSES = [101, 103, 204, 205, 304];

class Response {
  /**
   * @param {unknown} [body]
   * @param {any} [init]
   */
  constructor(body = null, init = undefined) {
    state.set(this, initialize(init, body === null ? null : extractBody(body)));
  }

  static error() {
    return makeResponse({ type: 'error' });
  }

  /** @param {string} url */
  static redirect(url, status = 302) {
    const location = require('../url/parse.js').resolve(`${url}`);
    if (location === null) throw new TypeError(`Failed to parse URL from ${url}`);
    if (![301, 302, 303, 307, 308].includes(Number(status))) throw new RangeError('Invalid status code');
    return makeResponse({
      status: Number(status),
      headers: makeHeaders('immutable', [['location', location]]),
    });
  }

  /**
   * @param {unknown} data
   * @param {any} [init]
   */
  static json(data, init = undefined) {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('The data is not JSON serializable');
    return makeResponse(
      initialize(init, {
        body: extractBody(text).body,
        type: 'application/json',
      }),
    );
  }

  get type() {
    return state(this).type;
  }

  get url() {
    return state(this).url;
  }

  get redirected() {
    return state(this).redirected;
  }

  get status() {
    return state(this).status;
  }

  get ok() {
    const { status } = state(this);
    return status >= 200 && status < 300;
  }

  get statusText() {
    return state(this).statusText;
  }

  get headers() {
    return state(this).headers;
  }

  clone() {
    const own = state(this);
    if (own.body?.unusable)
      throw new TypeError("Failed to execute 'clone' on 'Response': Response body is already used");
    return makeResponse({
      ...own,
      headers: cloneHeaders(own.headers),
      body: own.body?.clone() ?? null,
    });
  }
}

includeBody(Response, state);

/**
 * https://fetch.spec.whatwg.org/#initialize-a-response
 * @param {any} init
 * @param {ReturnType<typeof extractBody> | null} content
 * @returns {ResponseState}
 */
function initialize(init, content) {
  const { headers: givenHeaders, status: givenStatus = 200, statusText = '' } = init ?? {};
  const status = givenStatus & 0xffff;
  if (status < 200 || status > 599) {
    throw new RangeError(
      `Failed to construct 'Response': The status provided (${status}) is outside the range [200, 599].`,
    );
  }
  if (/[^\t -~\x80-\xff]/.test(statusText)) throw new TypeError("Failed to construct 'Response': Invalid statusText");
  if (content && NULL_BODY_STATUSES.includes(status)) {
    throw new TypeError("Failed to construct 'Response': Response with null body status cannot have body");
  }
  const headers = makeHeaders('response');
  if (givenHeaders !== undefined) fillHeaders(headers, givenHeaders);
  defaultContentType(headers, content?.type ?? null);
  const body = content?.body ?? null;
  return {
    type: 'default',
    url: '',
    redirected: false,
    status,
    statusText: `${statusText}`,
    headers,
    body,
  };
}

/**
 * @param {Partial<ResponseState>} fields
 * @returns {Response}
 */
function makeResponse(fields) {
  const response = Object.create(Response.prototype);
  const headers = fields.headers ?? makeHeaders('immutable');
  state.set(response, {
    type: 'default',
    url: '',
    redirected: false,
    status: 0,
    statusText: '',
    body: null,
    ...fields,
    headers,
  });
  return response;
}

expose({ Response });
module.exports = { NULL_BODY_STATUSES, Response, makeResponse };
