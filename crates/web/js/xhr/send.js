// https://xhr.spec.whatwg.org/#the-send()-method
// Any event may call `abort()` or `open()`, so after each one the code checks that its exchange still stands.
const { domError } = require('../core/idl.js');
const { load, loadSync } = require('../core/loader.js');
const { clearTimer, now, setTimer } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');
const { extractBytes } = require('../fetch/extract.js');
const { getHeader, sortAndCombine } = require('../fetch/header-list.js');
const { STATES, state } = require('./state.js');

/** @typedef {InstanceType<typeof import('./xml-http-request.js').XMLHttpRequest>} XMLHttpRequest */
/** @typedef {InstanceType<typeof import('./state.js').Exchange>} Exchange */

const { HEADERS_RECEIVED, LOADING, DONE } = STATES;

/**
 * @param {XMLHttpRequest} xhr
 * @param {unknown} content
 */
function sendRequest(xhr, content) {
  const own = state(xhr);
  const { exchange } = own;
  const body = content === null ? undefined : prepareBody(exchange, content);
  const request = {
    url: exchange.url,
    method: exchange.method,
    headers: sortAndCombine(exchange.headers),
    body,
    destination: 'fetch',
    mode: 'cors',
    credentials: own.withCredentials ? 'include' : 'same-origin',
  };
  if (exchange.synchronous) return sendSynchronously(xhr, request);

  exchange.sent = true;
  exchange.sentAt = now();
  exchange.uploading = own.upload ? (body?.length ?? 0) : 0;
  fireProgress(xhr, 'loadstart', 0, 0);
  if (exchange.sent && exchange.uploading) fireProgress(own.upload, 'loadstart', 0, exchange.uploading);
  if (!exchange.sent) return;
  exchange.transfer = load(request, {
    head: (head) => receiveHead(xhr, exchange, head),
    data: (bytes) => receiveData(xhr, exchange, bytes),
    end: () => finish(xhr, exchange),
    fail: () => failRequest(xhr, 'error'),
  });
  restartTimer(xhr);
}

/**
 * @param {Exchange} exchange
 * @param {any} content
 */
function prepareBody(exchange, content) {
  const isDocument = native.isNode(content) && content.nodeType === 9;
  const { bytes, type, isText } = isDocument ? serializeDocument(content) : extractBytes(content);
  const given = exchange.headers.find(([name]) => name === 'content-type');
  if (!given && type) exchange.headers.push(['content-type', type]);
  if (given && isText) given[1] = given[1].replace(/(;\s*charset=)(?!"?utf-8)[^;]*/i, '$1UTF-8');
  return bytes;
}

/** @param {DomNode} document */
function serializeDocument(document) {
  const XMLSerializer = require('../core/idl.js').builtin('XMLSerializer');
  const isHtml = document.contentType === 'text/html';
  const text = isHtml ? (document.documentElement?.outerHTML ?? '') : new XMLSerializer().serializeToString(document);
  return {
    bytes: native.encode(text),
    type: `${isHtml ? 'text/html' : 'application/xml'};charset=UTF-8`,
    isText: true,
  };
}

/**
 * @param {XMLHttpRequest} xhr
 * @param {any} request
 */
function sendSynchronously(xhr, request) {
  const { exchange } = state(xhr);
  const response = loadSync(request);
  if (!response) {
    state(xhr).readyState = DONE;
    throw domError('NetworkError', `Failed to execute 'send' on 'XMLHttpRequest': Failed to load '${exchange.url}'.`);
  }
  exchange.head = response;
  exchange.chunks = [response.body];
  exchange.received = response.body.length;
  finish(xhr, exchange);
}

/**
 * @param {XMLHttpRequest} xhr
 * @param {Exchange} exchange
 * @param {any} head
 */
function receiveHead(xhr, exchange, head) {
  const size = exchange.uploading;
  exchange.uploading = 0;
  for (const type of size ? ['progress', 'load', 'loadend'] : []) fireProgress(state(xhr).upload, type, size, size);
  if (!exchange.sent) return;
  exchange.head = head;
  changeState(xhr, HEADERS_RECEIVED);
}

/**
 * @param {XMLHttpRequest} xhr
 * @param {Exchange} exchange
 * @param {Uint8Array} bytes
 */
function receiveData(xhr, exchange, bytes) {
  if (bytes.length === 0) return;
  exchange.chunks.push(bytes);
  exchange.received += bytes.length;
  changeState(xhr, LOADING);
  if (exchange.sent) fireProgress(xhr, 'progress', exchange.received, expectedLength(exchange));
}

/**
 * https://xhr.spec.whatwg.org/#handle-response-end-of-body
 * @param {XMLHttpRequest} xhr
 * @param {Exchange} exchange
 */
function finish(xhr, exchange) {
  exchange.transfer = null;
  stopTransfer(exchange);
  changeState(xhr, DONE);
  if (state(xhr).exchange !== exchange) return;
  for (const type of ['load', 'loadend']) fireProgress(xhr, type, exchange.received, expectedLength(exchange));
}

/**
 * https://xhr.spec.whatwg.org/#request-error-steps
 * @param {XMLHttpRequest} xhr
 * @param {'abort' | 'error' | 'timeout'} type
 */
function failRequest(xhr, type) {
  const { exchange, upload } = state(xhr);
  const targets = exchange.uploading ? [upload, xhr] : [xhr];
  stopTransfer(exchange);
  Object.assign(exchange, {
    head: null,
    chunks: [],
    received: 0,
    uploading: 0,
  });
  changeState(xhr, DONE);
  for (const target of targets) {
    fireProgress(target, type, 0, 0);
    fireProgress(target, 'loadend', 0, 0);
  }
}

/** @param {Exchange} exchange */
function stopTransfer(exchange) {
  exchange.transfer?.abort();
  exchange.transfer = null;
  exchange.sent = false;
  if (exchange.timer) clearTimer(exchange.timer);
}

/**
 * The timeout counts from `send()`, even when it is set later.
 * @param {XMLHttpRequest} xhr
 */
function restartTimer(xhr) {
  const { exchange, timeout } = state(xhr);
  if (exchange.timer) clearTimer(exchange.timer);
  const left = Math.max(0, exchange.sentAt + timeout - now());
  exchange.timer = exchange.transfer && timeout ? setTimer(() => failRequest(xhr, 'timeout'), left) : 0;
}

/** @param {Exchange} exchange */
const expectedLength = (exchange) => Number(getHeader(exchange.head?.headers ?? [], 'content-length')) || 0;

/**
 * @param {XMLHttpRequest} xhr
 * @param {number} readyState
 */
function changeState(xhr, readyState) {
  state(xhr).readyState = readyState;
  fire(xhr, 'readystatechange');
}

/**
 * @param {any} target
 * @param {string} type
 * @param {number} loaded
 * @param {number} total
 */
function fireProgress(target, type, loaded, total) {
  fire(target, type, { loaded, total, lengthComputable: total > 0 }, 'ProgressEvent');
}

module.exports = { failRequest, restartTimer, sendRequest, stopTransfer };
