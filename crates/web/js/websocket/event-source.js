// https://html.spec.whatwg.org/multipage/server-sent-events.html
const { constants, domError, expose, slot } = require('../core/idl.js');
const { load } = require('../core/loader.js');
const { clearTimer, setTimer } = require('../core/loop.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { concatenate } = require('../encoding/bytes.js');
const { decodeUtf8 } = require('../fetch/extract.js');
const { essence, getHeader } = require('../fetch/header-list.js');
const { parse, resolveIn } = require('../url/parse.js');

const STATES = { CONNECTING: 0, OPEN: 1, CLOSED: 2 };
const { CONNECTING, OPEN, CLOSED } = STATES;
const DEFAULT_RETRY_MS = 3000;
const [LF, CR] = [10, 13];

/**
 * @type {Slot<{
 *   url: string, withCredentials: boolean, readyState: number, lastEventId: string, retry: number, stop(): void,
 * }>}
 */
const state = slot('EventSource');

class EventSource extends EventTarget {
  /**
   * @param {string} url
   * @param {{ withCredentials?: boolean } | null} [init]
   */
  constructor(url, init = undefined) {
    super();
    const address = resolveIn(`${url}`);
    if (address === null)
      throw domError('SyntaxError', `Failed to construct 'EventSource': The URL '${url}' is invalid.`);
    const withCredentials = Boolean(init?.withCredentials);
    state.set(this, {
      url: address,
      withCredentials,
      readyState: CONNECTING,
      lastEventId: '',
      retry: DEFAULT_RETRY_MS,
      stop() {},
    });
    connect(this);
  }

  get url() {
    return state(this).url;
  }

  get withCredentials() {
    return state(this).withCredentials;
  }

  get readyState() {
    return state(this).readyState;
  }

  close() {
    close(this);
  }
}

/** @param {EventSource} source */
function close(source) {
  state(source).readyState = CLOSED;
  state(source).stop();
}

/** @param {EventSource} source */
function connect(source) {
  const own = state(source);
  const headers = own.lastEventId ? [['last-event-id', String.fromCharCode(...native.encode(own.lastEventId))]] : [];
  const credentials = own.withCredentials ? 'include' : 'same-origin';
  /** @type {(bytes: Uint8Array) => void} */
  let interpret;
  const transfer = load(
    {
      url: own.url,
      headers,
      destination: 'eventsource',
      mode: 'cors',
      credentials,
      cache: 'no-store',
    },
    {
      head(head) {
        const accepted =
          head.status === 200 && essence(getHeader(head.headers, 'content-type')) === 'text/event-stream';
        interpret = splitLines(interpreter(source, parse(head.url).origin));
        if (accepted) own.readyState = OPEN;
        else close(source);
        fire(source, accepted ? 'open' : 'error');
      },
      data: (bytes) => interpret(bytes),
      end: () => reconnect(source),
      fail: () => reconnect(source),
    },
  );
  own.stop = () => transfer.abort();
}

/**
 * https://html.spec.whatwg.org/multipage/server-sent-events.html#reestablish-the-connection
 * @param {EventSource} source
 */
function reconnect(source) {
  const own = state(source);
  if (own.readyState === CLOSED) return;
  const timer = setTimer(() => connect(source), own.retry);
  own.stop = () => clearTimer(timer);
  own.readyState = CONNECTING;
  fire(source, 'error');
}

/**
 * A chunk may end anywhere, even inside a character or between CR and LF.
 * @param {(line: string) => void} onLine
 */
function splitLines(onLine) {
  /** @type {Uint8Array[]} */
  let pending = [];
  let afterReturn = false;
  return (/** @type {Uint8Array} */ chunk) => {
    const bytes = afterReturn && chunk[0] === LF ? chunk.subarray(1) : chunk;
    afterReturn = bytes.at(-1) === CR;
    const end = Math.max(bytes.lastIndexOf(LF), bytes.lastIndexOf(CR)) + 1;
    if (end === 0) {
      pending.push(bytes);
      return;
    }
    const text = decodeUtf8(concatenate([...pending, bytes.subarray(0, end)]));
    pending = [bytes.subarray(end)];
    for (const line of text.split(/\r\n?|\n/).slice(0, -1)) onLine(line);
  };
}

/**
 * https://html.spec.whatwg.org/multipage/server-sent-events.html#event-stream-interpretation
 * @param {EventSource} source
 * @param {string} origin
 */
function interpreter(source, origin) {
  const own = state(source);
  /** @type {string[]} */
  let data = [];
  let type = '';
  let id = own.lastEventId;
  return (/** @type {string} */ line) => {
    if (line === '') {
      own.lastEventId = id;
      if (data.length > 0 && own.readyState === OPEN) {
        fire(source, type || 'message', { data: data.join('\n'), origin, lastEventId: id }, 'MessageEvent');
      }
      [data, type] = [[], ''];
      return;
    }
    const [, field, value] = /^([^:]*):? ?(.*)$/s.exec(line) ?? [];
    if (field === 'data') data.push(value);
    else if (field === 'event') type = value;
    else if (field === 'id' && !value.includes('\0')) id = value;
    else if (field === 'retry' && /^\d+$/.test(value)) own.retry = Number(value);
  };
}

constants(EventSource, STATES);
eventHandlers(EventSource, ['open', 'message', 'error']);
expose({ EventSource });
module.exports = { EventSource };
