// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-worker-interface
const { expose, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { deserialize, serialize, transferListOf } = require('../messaging/clone.js');
const { createWorkerRealm, scriptOf, terminate } = require('./running.js');

/** @type {Slot<{ inside: Realm, send(record: any): void, terminated: boolean }>} */
const state = slot('Worker');
/** @type {Set<Realm>} The workers that end with this realm. */
const owned = new Set();
(realm.endings ??= []).push(() => owned.forEach(terminate));

class Worker extends EventTarget {
  /**
   * @param {any} address
   * @param {{ name?: string, type?: string } | null} [options]
   */
  constructor(address, options = undefined) {
    if (arguments.length === 0) {
      throw new TypeError("Failed to construct 'Worker': 1 argument required, but only 0 present.");
    }
    const script = scriptOf('Worker', address, options);
    super();
    const inside = createWorkerRealm(script);
    owned.add(inside);
    inside.endings = [() => owned.delete(inside)];
    const later = (/** @type {() => void} */ task) => queueTask(() => state(this).terminated || task());
    inside.forwardError = (/** @type {any} */ details, /** @type {string} */ stack) => {
      later(() => {
        const init = { ...details, error: null };
        if (fire(this, 'error', { ...init, cancelable: true }, 'ErrorEvent'))
          require('../core/errors.js').announce(init, stack);
      });
      return true;
    };
    const send = inside.require('workers/scope-dedicated.js').start(script, {
      failed: () => later(() => fire(this, 'error')),
      receive: (/** @type {any} */ record) =>
        later(() => {
          const { value: data, ports } = deserialize(record);
          fire(this, 'message', { data, ports: Object.freeze(ports) }, 'MessageEvent');
        }),
    });
    state.set(this, { inside, send, terminated: false });
    if (realm.discarded) terminate(inside);
  }

  /**
   * @param {any} message
   * @param {any} [options]
   */
  postMessage(message, options = undefined) {
    const { inside, send } = state(this);
    const record = serialize(message, transferListOf(options));
    if (!inside.discarded) send(record);
  }

  terminate() {
    state(this).terminated = true;
    terminate(state(this).inside);
  }
}

eventHandlers(Worker, ['message', 'messageerror', 'error']);
expose({ Worker });
