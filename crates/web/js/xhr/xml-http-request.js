// https://xhr.spec.whatwg.org/#interface-xmlhttprequest
const { constants, domError, expose, illegal } = require('../core/idl.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const lists = require('../fetch/header-list.js');
const { resolveIn } = require('../url/parse.js');
const { responseDocument, responseObject, responseText } = require('./response.js');
const { failRequest, restartTimer, sendRequest, stopTransfer } = require('./send.js');
const { Exchange, STATES, state } = require('./state.js');

const { UNSENT, OPENED, LOADING, DONE } = STATES;
const RESPONSE_TYPES = ['', 'arraybuffer', 'blob', 'document', 'json', 'text'];

class XMLHttpRequestEventTarget extends EventTarget {
  constructor() {
    super();
    if (new.target === XMLHttpRequestEventTarget || new.target === XMLHttpRequestUpload) illegal();
  }
}

class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}

class XMLHttpRequest extends XMLHttpRequestEventTarget {
  constructor() {
    super();
    const settings = {
      timeout: 0,
      withCredentials: false,
      responseType: '',
      overrideType: /** @type {string | null} */ (null),
    };
    state.set(this, {
      readyState: UNSENT,
      exchange: new Exchange(),
      upload: /** @type {any} */ (null),
      ...settings,
    });
  }

  get readyState() {
    return state(this).readyState;
  }

  /**
   * @param {string} method
   * @param {string} url
   * @param {[async?: boolean, username?: string | null, password?: string | null]} rest
   */
  open(method, url, ...rest) {
    const own = state(this);
    const verb = `${method}`;
    if (arguments.length < 2)
      throw new TypeError("Failed to execute 'open' on 'XMLHttpRequest': 2 arguments required.");
    if (!lists.isToken(verb)) throw refusal('SyntaxError', 'open', `'${verb}' is not a valid HTTP method.`);
    if (lists.isForbiddenMethod(verb)) throw refusal('SecurityError', 'open', `'${verb}' HTTP method is unsupported.`);
    const address = resolveIn(`${url}`);
    if (address === null) throw refusal('SyntaxError', 'open', 'Invalid URL');
    const synchronous = rest.length > 0 && !rest[0];
    if (synchronous && (own.timeout || own.responseType)) throw synchronousRefusal('open');
    stopTransfer(own.exchange);
    own.exchange = new Exchange(lists.normalizeMethod(verb), withUser(address, rest[1], rest[2]), synchronous);
    if (own.readyState === OPENED) return;
    own.readyState = OPENED;
    fire(this, 'readystatechange');
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  setRequestHeader(name, value) {
    const { headers } = unsentExchange(this, 'setRequestHeader');
    const [key, text] = [`${name}`.toLowerCase(), lists.normalizeValue(`${value}`)];
    if (/[\u0100-\uffff]/.test(text)) throw new TypeError('String contains non ISO-8859-1 code point.');
    if (!lists.isToken(key) || !lists.isValue(text)) {
      throw refusal('SyntaxError', 'setRequestHeader', `'${name}' is not a valid HTTP header.`);
    }
    if (!lists.isForbiddenName(key)) headers.push([key, text]);
  }

  get timeout() {
    return state(this).timeout;
  }

  set timeout(value) {
    if (state(this).exchange.synchronous) throw synchronousRefusal('timeout');
    state(this).timeout = value >>> 0;
    restartTimer(this);
  }

  get withCredentials() {
    return state(this).withCredentials;
  }

  set withCredentials(value) {
    if (state(this).readyState !== UNSENT) unsentExchange(this, 'withCredentials');
    state(this).withCredentials = Boolean(value);
  }

  get upload() {
    return (state(this).upload ??= Reflect.construct(EventTarget, [], XMLHttpRequestUpload));
  }

  /** @param {unknown} [body] */
  send(body = null) {
    const { method } = unsentExchange(this, 'send');
    sendRequest(this, method === 'GET' || method === 'HEAD' ? null : body);
  }

  abort() {
    const own = state(this);
    if (own.exchange.sent) failRequest(this, 'abort');
    if (own.readyState !== DONE) return;
    own.readyState = UNSENT;
    own.exchange = new Exchange();
  }

  get responseURL() {
    return state(this).exchange.head?.url.split('#')[0] ?? '';
  }

  get status() {
    return state(this).exchange.head?.status ?? 0;
  }

  get statusText() {
    return state(this).exchange.head?.statusText ?? '';
  }

  /** @param {string} name */
  getResponseHeader(name) {
    return lists.getHeader(state(this).exchange.head?.headers ?? [], `${name}`.toLowerCase());
  }

  getAllResponseHeaders() {
    const headers = lists.sortAndCombine(state(this).exchange.head?.headers ?? []);
    return headers.map(([name, value]) => `${name}: ${value}\r\n`).join('');
  }

  /** @param {string} type */
  overrideMimeType(type) {
    refuseOnceLoading(this, 'overrideMimeType');
    state(this).overrideType = `${type}`.includes('/') ? `${type}` : 'application/octet-stream';
  }

  get responseType() {
    return state(this).responseType;
  }

  set responseType(value) {
    if (!RESPONSE_TYPES.includes(`${value}`)) return;
    refuseOnceLoading(this, 'responseType');
    if (state(this).exchange.synchronous) throw synchronousRefusal('responseType');
    state(this).responseType = `${value}`;
  }

  get response() {
    const own = state(this);
    return own.responseType === '' || own.responseType === 'text' ? responseText(own) : responseObject(own);
  }

  get responseText() {
    return responseText(stateWithType(this, 'responseText', 'text'));
  }

  get responseXML() {
    return responseDocument(stateWithType(this, 'responseXML', 'document'));
  }
}

/**
 * @param {string} name
 * @param {string} member
 * @param {string} reason
 */
const refusal = (name, member, reason) =>
  domError(name, `Failed to execute '${member}' on 'XMLHttpRequest': ${reason}`);

/** @param {string} member */
const synchronousRefusal = (member) =>
  refusal('InvalidAccessError', member, 'Synchronous requests must not set a timeout or a response type.');

/**
 * @param {XMLHttpRequest} xhr
 * @param {string} member
 */
function unsentExchange(xhr, member) {
  const { readyState, exchange } = state(xhr);
  if (readyState !== OPENED || exchange.sent)
    throw refusal('InvalidStateError', member, "The object's state must be OPENED.");
  return exchange;
}

/**
 * @param {XMLHttpRequest} xhr
 * @param {string} member
 */
function refuseOnceLoading(xhr, member) {
  if (state(xhr).readyState >= LOADING) throw refusal('InvalidStateError', member, 'The state is LOADING or DONE.');
}

/**
 * @param {XMLHttpRequest} xhr
 * @param {string} member
 * @param {string} type
 */
function stateWithType(xhr, member, type) {
  const own = state(xhr);
  if (own.responseType === '' || own.responseType === type) return own;
  throw refusal('InvalidStateError', member, `It is only accessible if 'responseType' is '' or '${type}'.`);
}

/**
 * @param {string} address
 * @param {string | null} [username]
 * @param {string | null} [password]
 */
function withUser(address, username, password) {
  if (!username) return address;
  const user = `${encodeURIComponent(username)}:${encodeURIComponent(password ?? '')}`;
  return address.replace(/^(https?:\/\/)([^/]*@)?/, (_, scheme) => `${scheme}${user}@`);
}

constants(XMLHttpRequest, STATES);
eventHandlers(XMLHttpRequestEventTarget, ['loadstart', 'progress', 'abort', 'error', 'load', 'timeout', 'loadend']);
eventHandlers(XMLHttpRequest, ['readystatechange']);
expose({ XMLHttpRequestEventTarget, XMLHttpRequestUpload, XMLHttpRequest });
module.exports = { XMLHttpRequest };
