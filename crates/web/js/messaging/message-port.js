// https://html.spec.whatwg.org/multipage/web-messaging.html#channel-messaging
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { EventTarget, createEvent, dispatch } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { deserialize, serialize, transferListOf } = require('./clone.js');

/**
 * One end of a channel, which outlives the port objects that it is transferred between.
 * @typedef {object} End
 * @property {End | null} other
 * @property {any[]} queue The messages that have not been dispatched.
 * @property {(() => void) | null} schedule Queues a task for one message, in the realm of the started port.
 */

/** @type {Slot<{ end: End | null }>} */
const portState = slot('MessagePort');
/** @type {Slot<{ port1: MessagePort, port2: MessagePort }>} */
const channelState = slot('MessageChannel');

class MessagePort extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  /**
   * @param {any} message
   * @param {any} [options]
   */
  postMessage(message, options = undefined) {
    const { end } = portState(this);
    if (arguments.length === 0) {
      throw new TypeError("Failed to execute 'postMessage' on 'MessagePort': 1 argument required, but only 0 present.");
    }
    const list = transferListOf(options);
    const transfer = list && [...list];
    if (transfer?.includes(this)) throw domError('DataCloneError', 'The transfer list contains the source port.');
    const record = serialize(message, transfer);
    end?.other?.queue.push(record);
    end?.other?.schedule?.();
  }

  start() {
    start(this);
  }

  close() {
    const state = portState(this);
    if (state.end?.other) state.end.other.other = null;
    state.end = null;
  }
}

eventHandlers(MessagePort, ['message', 'messageerror']);

// Setting `onmessage`, unlike adding a listener, also starts the port.
const handler = /** @type {any} */ (Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage'));
Object.defineProperty(MessagePort.prototype, 'onmessage', {
  set(callback) {
    handler.set.call(this, callback);
    start(this);
  },
});

class MessageChannel {
  constructor() {
    const [first, second] = entangledEnds();
    channelState.set(this, { port1: receivePort(first), port2: receivePort(second) });
  }

  get port1() {
    return channelState(this).port1;
  }

  get port2() {
    return channelState(this).port2;
  }
}

function entangledEnds() {
  /** @type {End} */
  const first = { other: null, queue: [], schedule: null };
  first.other = { other: first, queue: [], schedule: null };
  return [first, first.other];
}

/** @param {MessagePort} port */
function start(port) {
  const state = portState(port);
  const { end } = state;
  if (!end || end.schedule) return;
  const deliver = () => {
    if (state.end !== end) return;
    const { value: data, ports } = deserialize(end.queue.shift());
    dispatch(port, createEvent('MessageEvent', 'message', { data, ports }));
  };
  end.schedule = () => queueTask(deliver);
  end.queue.forEach(end.schedule);
}

/** @param {any} value */
const canTransfer = (value) => Boolean(portState.peek(value)?.end);

/**
 * Detaches a port for transfer. Its pending messages travel with the result.
 * @param {MessagePort} port
 */
function shipPort(port) {
  const state = portState(port);
  const { end } = state;
  state.end = null;
  if (end) end.schedule = null;
  return end;
}

/**
 * @param {End} end
 * @returns {MessagePort}
 */
function receivePort(end) {
  const port = Object.create(MessagePort.prototype);
  portState.set(port, { end });
  return port;
}

expose({ MessageChannel, MessagePort });
module.exports = { MessageChannel, MessagePort, canTransfer, entangledEnds, receivePort, shipPort };
