// https://fetch.spec.whatwg.org/#request-class
const { builtin, expose, slot } = require('../core/idl.js');
const { resolve } = require('../url/parse.js');
const { extractBody } = require('./body.js');
const { includeBody } = require('./body-mixin.js');
const { tagOf } = require('./extract.js');
const { isForbiddenMethod, isToken, normalizeMethod } = require('./header-list.js');
const { cloneHeaders, defaultContentType, fillHeaders, listOf, makeHeaders } = require('./headers.js');
const { REFERRER_POLICIES } = require('./referrer-policy.js');

/** @typedef {InstanceType<typeof import('./body.js').Body>} Body */
/** @typedef {InstanceType<typeof import('./headers.js').Headers>} Headers */

/**
 * @typedef {object} RequestState
 * @property {string} url
 * @property {string} method
 * @property {Headers} headers
 * @property {Body | null} body
 * @property {Record<string, string>} options One value for each of `CHOICES`.
 * @property {string} referrer
 * @property {string} integrity
 * @property {boolean} keepalive
 * @property {any} followed The signal that the page gave, if any.
 * @property {any} signal Made when first asked for.
 */

/** @type {Slot<RequestState>} */
const state = slot('Request');

/** The first of each is its default. */
const CHOICES = {
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  credentials: ['same-origin', 'omit', 'include'],
  mode: ['cors', 'no-cors', 'same-origin'],
  redirect: ['follow', 'error', 'manual'],
  referrerPolicy: ['', ...REFERRER_POLICIES],
};

class Request {
  /**
   * @param {any} input
   * @param {any} [init]
   */
  constructor(input, init = undefined) {
    if (arguments.length === 0) throw refusal('1 argument required, but only 0 present.');
    state.set(this, buildRequest(input, init));
  }

  get method() {
    return state(this).method;
  }

  get url() {
    return state(this).url;
  }

  get headers() {
    return state(this).headers;
  }

  get destination() {
    return '';
  }

  get referrer() {
    return state(this).referrer;
  }

  get referrerPolicy() {
    return state(this).options.referrerPolicy;
  }

  get mode() {
    return state(this).options.mode;
  }

  get credentials() {
    return state(this).options.credentials;
  }

  get cache() {
    return state(this).options.cache;
  }

  get redirect() {
    return state(this).options.redirect;
  }

  get integrity() {
    return state(this).integrity;
  }

  get keepalive() {
    return state(this).keepalive;
  }

  get duplex() {
    return 'half';
  }

  get signal() {
    const own = state(this);
    return (own.signal ??= builtin('AbortSignal').any(own.followed ? [own.followed] : []));
  }

  clone() {
    const own = state(this);
    if (own.body?.unusable) throw new TypeError("Failed to execute 'clone' on 'Request': Request body is already used");
    const copy = Object.create(Request.prototype);
    state.set(copy, {
      ...own,
      headers: cloneHeaders(own.headers),
      body: own.body?.clone() ?? null,
      signal: null,
    });
    return copy;
  }
}

includeBody(Request, state);

/** @param {string} reason */
const refusal = (reason) => new TypeError(`Failed to construct 'Request': ${reason}`);

/**
 * https://fetch.spec.whatwg.org/#dom-request
 * @param {any} input
 * @param {any} init
 * @returns {RequestState}
 */
function buildRequest(input, init) {
  init ??= {};
  if (Object(init) !== init) throw refusal("The provided value is not of type 'RequestInit'.");
  const base = state.peek(input);
  const url = base?.url ?? parseAddress(`${input}`);
  const options = chooseOptions(init, base);
  const { method: givenMethod, headers: givenHeaders, referrer, integrity, keepalive, signal } = init;
  const method = givenMethod === undefined ? (base?.method ?? 'GET') : checkMethod(`${givenMethod}`, options.mode);
  if (signal != null && tagOf(signal) !== 'AbortSignal') throw refusal("Failed to convert value to 'AbortSignal'.");

  const headers = makeHeaders(options.mode === 'no-cors' ? 'request-no-cors' : 'request');
  if (givenHeaders !== undefined) fillHeaders(headers, givenHeaders);
  else if (base) fillHeaders(headers, listOf(base.headers));
  return {
    url,
    method,
    headers,
    body: chooseBody(init, base, method, headers),
    options,
    referrer:
      referrer === undefined ? (base?.referrer ?? 'about:client') : `${referrer}` && parseAddress(`${referrer}`),
    integrity: integrity === undefined ? (base?.integrity ?? '') : `${integrity}`,
    keepalive: Boolean(keepalive ?? base?.keepalive),
    followed: signal === undefined ? base?.followed : signal,
    signal: null,
  };
}

/** @param {string} text */
function parseAddress(text) {
  const url = resolve(text);
  if (url === null) throw refusal(`Failed to parse URL from ${text}`);
  if (/^https?:\/\/[^/]*@/.test(url)) {
    throw refusal(`Request cannot be constructed from a URL that includes credentials: ${text}`);
  }
  return url;
}

/**
 * @param {any} init
 * @param {RequestState | undefined} base
 */
function chooseOptions(init, base) {
  /** @type {Record<string, string>} */
  const options = {};
  for (const [name, choices] of Object.entries(CHOICES)) {
    const given = init[name];
    options[name] = given === undefined ? (base?.options[name] ?? choices[0]) : `${given}`;
    if (!choices.includes(options[name])) throw refusal(`'${given}' is not a valid value for '${name}'.`);
  }
  if (options.cache === 'only-if-cached' && options.mode !== 'same-origin') {
    throw refusal("'only-if-cached' can be set only with 'same-origin' mode");
  }
  return options;
}

/**
 * @param {string} given
 * @param {string} mode
 */
function checkMethod(given, mode) {
  if (!isToken(given) || isForbiddenMethod(given)) throw refusal(`'${given}' is not a valid HTTP method.`);
  const method = normalizeMethod(given);
  if (mode === 'no-cors' && !['GET', 'HEAD', 'POST'].includes(method)) {
    throw refusal(`'${method}' is unsupported in no-cors mode.`);
  }
  return method;
}

/**
 * @param {any} init
 * @param {RequestState | undefined} base
 * @param {string} method
 * @param {Headers} headers
 */
function chooseBody(init, base, method, headers) {
  const { body: given, duplex } = init;
  if (given == null && !base?.body) return null;
  if (method === 'GET' || method === 'HEAD') throw refusal('Request with GET/HEAD method cannot have body.');
  if (given == null) {
    if (base?.body?.unusable)
      throw refusal('Cannot construct a Request with a Request object that has already been used.');
    return base?.body?.transfer() ?? null;
  }
  const { body, type } = extractBody(given);
  if (body.stream && duplex === undefined) {
    throw refusal('The `duplex` member must be specified for a request with a streaming body');
  }
  defaultContentType(headers, type);
  return body;
}

expose({ Request });
module.exports = { Request, buildRequest };
