// https://websockets.spec.whatwg.org/#the-websocket-interface
const { constants, domError, expose, slot } = require('../core/idl.js');
const { load } = require('../core/loader.js');
const { queueTask } = require('../core/loop.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { viewOf } = require('../encoding/bytes.js');
const { getHeader, isToken } = require('../fetch/header-list.js');
const { parse, resolve } = require('../url/parse.js');

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const { CONNECTING, OPEN, CLOSING, CLOSED } = STATES;
const ABNORMAL_CLOSURE = 1006;
const MAX_REASON_BYTES = 123;

/**
 * @type {Slot<{
 *   url: string, origin: string, readyState: number, protocol: string, binaryType: string, unsent: number,
 *   transfer: { id: number, abort(): void },
 * }>}
 */
const state = slot('WebSocket');

class WebSocket extends EventTarget {
  /**
   * @param {string} url
   * @param {any} [protocols]
   */
  constructor(url, protocols = []) {
    super();
    if (arguments.length === 0) throw new TypeError("Failed to construct 'WebSocket': 1 argument required.");
    const address = resolve(`${url}`)?.replace(/^http/, 'ws');
    if (!address || !/^wss?:[^#]*$/.test(address)) {
      throw domError('SyntaxError', `Failed to construct 'WebSocket': The URL '${url}' is invalid.`);
    }
    const offered = typeof protocols === 'object' && protocols ? Array.from(protocols, String) : [`${protocols}`];
    if (!offered.every(isToken) || new Set(offered).size < offered.length) {
      throw domError('SyntaxError', "Failed to construct 'WebSocket': A subprotocol is invalid or duplicated.");
    }
    const headers = offered.length > 0 ? [['sec-websocket-protocol', offered.join(', ')]] : [];
    const transfer = load(
      { url: address, headers, destination: 'websocket' },
      {
        head: (head) => open(this, head),
        message: (data) => receive(this, data),
        closed: (code, reason, clean) => finish(this, code, reason, clean),
        fail: () => fail(this),
      },
    );
    const { origin } = parse(address);
    state.set(this, {
      url: address,
      origin,
      readyState: CONNECTING,
      protocol: '',
      binaryType: 'blob',
      unsent: 0,
      transfer,
    });
  }

  get url() {
    return state(this).url;
  }

  get readyState() {
    return state(this).readyState;
  }

  get bufferedAmount() {
    return state(this).unsent;
  }

  get extensions() {
    return '';
  }

  get protocol() {
    return state(this).protocol;
  }

  get binaryType() {
    return state(this).binaryType;
  }

  set binaryType(value) {
    if (value === 'blob' || value === 'arraybuffer') state(this).binaryType = value;
  }

  /** @param {unknown} data */
  send(data) {
    const own = state(this);
    if (own.readyState === CONNECTING) {
      throw domError('InvalidStateError', "Failed to execute 'send' on 'WebSocket': Still in CONNECTING state.");
    }
    const bytes = typeof data === 'object' ? (viewOf(data) ?? require('../file/blob.js').bytesOf(data)) : undefined;
    if (own.readyState !== OPEN) own.unsent += (bytes ?? native.encode(`${data}`)).length;
    else if (bytes) native.socketSendBytes(own.transfer.id, bytes);
    else native.socketSendText(own.transfer.id, `${data}`);
  }

  /**
   * @param {number} [code]
   * @param {string} [reason]
   */
  close(code = undefined, reason = '') {
    const own = state(this);
    const number = code === undefined ? null : Math.round(code);
    if (number !== null && number !== 1000 && !(number >= 3000 && number < 5000)) {
      throw domError(
        'InvalidAccessError',
        `The close code must be either 1000, or between 3000 and 4999. ${code} is neither.`,
      );
    }
    if (native.encode(`${reason}`).length > MAX_REASON_BYTES) {
      throw domError('SyntaxError', `The close reason must not be greater than ${MAX_REASON_BYTES} UTF-8 bytes.`);
    }
    if (own.readyState === OPEN) {
      native.socketClose(own.transfer.id, number ?? (reason ? 1000 : null), `${reason}`);
    } else if (own.readyState === CONNECTING) {
      own.transfer.abort();
      queueTask(() => fail(this));
    }
    own.readyState = Math.max(own.readyState, CLOSING);
  }
}

/**
 * @param {WebSocket} socket
 * @param {any} head
 */
function open(socket, head) {
  Object.assign(state(socket), {
    readyState: OPEN,
    protocol: getHeader(head.headers, 'sec-websocket-protocol') ?? '',
  });
  fire(socket, 'open');
}

/**
 * @param {WebSocket} socket
 * @param {string | Uint8Array} message
 */
function receive(socket, message) {
  const { readyState, binaryType, origin } = state(socket);
  if (readyState !== OPEN) return;
  /** @type {unknown} */
  let data = message;
  if (typeof message !== 'string') {
    data = binaryType === 'blob' ? require('../file/blob.js').makeBlob(message) : message.buffer;
  }
  fire(socket, 'message', { data, origin }, 'MessageEvent');
}

/** @param {WebSocket} socket */
function fail(socket) {
  state(socket).readyState = CLOSED;
  fire(socket, 'error');
  finish(socket, ABNORMAL_CLOSURE, '', false);
}

/**
 * @param {WebSocket} socket
 * @param {number} code
 * @param {string} reason
 * @param {boolean} wasClean
 */
function finish(socket, code, reason, wasClean) {
  state(socket).readyState = CLOSED;
  fire(socket, 'close', { code, reason, wasClean }, 'CloseEvent');
}

constants(WebSocket, STATES);
eventHandlers(WebSocket, ['open', 'error', 'close', 'message']);
expose({ WebSocket });
module.exports = { WebSocket };
