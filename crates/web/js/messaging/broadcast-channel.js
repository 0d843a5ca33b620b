// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
const { domError, expose, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { deserialize, serialize } = require('./clone.js');

/** @typedef {{ name: string, owner: typeof realm, receive(record: any): void }} Subscriber */

/** @type {Slot<Subscriber>} */
const state = slot('BroadcastChannel');
/**
 * The open channels of every realm of this person's, oldest first.
 * @type {Set<Subscriber>}
 */
const open = (realm.profile.broadcastChannels ??= new Set());
(realm.endings ??= []).push(() => open.forEach((channel) => channel.owner === realm && open.delete(channel)));

class BroadcastChannel extends EventTarget {
  /** @param {string} name */
  constructor(name) {
    if (arguments.length === 0) {
      throw new TypeError("Failed to construct 'BroadcastChannel': 1 argument required, but only 0 present.");
    }
    super();
    const receive = (/** @type {any} */ record) =>
      queueTask(() => {
        if (!open.has(state(this))) return;
        fire(this, 'message', { data: deserialize(record).value, origin: realm.origin }, 'MessageEvent');
      });
    open.add(state.set(this, { name: `${name}`, owner: realm, receive }));
  }

  get name() {
    return state(this).name;
  }

  /** @param {any} message */
  postMessage(message) {
    const sender = state(this);
    if (!open.has(sender)) {
      throw domError('InvalidStateError', "Failed to execute 'postMessage' on 'BroadcastChannel': Channel is closed");
    }
    const record = serialize(message);
    for (const other of open) {
      if (other !== sender && other.name === sender.name && sameOrigin(other.owner)) other.receive(record);
    }
  }

  close() {
    open.delete(state(this));
  }
}

/** @param {typeof realm} other */
const sameOrigin = (other) => other === realm || (other.origin === realm.origin && realm.origin !== 'null');

eventHandlers(BroadcastChannel, ['message', 'messageerror']);

expose({ BroadcastChannel });
module.exports = { BroadcastChannel };
