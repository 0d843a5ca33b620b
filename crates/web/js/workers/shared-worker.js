// https://html.spec.whatwg.org/multipage/workers.html#shared-workers-and-the-sharedworker-interface
const { expose, slot } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { entangledEnds, receivePort } = require('../messaging/message-port.js');
const { createWorkerRealm, scriptOf, terminate } = require('./running.js');

/**
 * @typedef {object} Shared
 * @property {Realm} inside
 * @property {(end: any) => void} connect
 * @property {Set<Realm>} owners
 * @property {(() => void)[]} onFailure
 */

/** @type {Map<string, Shared>} By origin, address and name. */
const running = (realm.profile.sharedWorkers ??= new Map());
const portOf = slot('SharedWorker');

(realm.endings ??= []).push(() => {
  for (const { inside, owners } of running.values()) if (owners.delete(realm) && owners.size === 0) terminate(inside);
});

/** @param {import('./running.js').Script} script */
function sharedWorkerFor(script) {
  const key = `${realm.origin} ${script.url} ${script.name}`;
  if (!running.has(key)) {
    const inside = createWorkerRealm(script);
    inside.endings = [() => running.delete(key)];
    /** @type {(() => void)[]} */
    const onFailure = [];
    const connect = inside.require('workers/scope-shared.js').start(script, () => onFailure.forEach((tell) => tell()));
    running.set(key, { inside, connect, owners: new Set(), onFailure });
  }
  return running.get(key);
}

class SharedWorker extends EventTarget {
  /**
   * @param {any} address
   * @param {any} [options] Or only a name.
   */
  constructor(address, options = undefined) {
    const named = options === undefined || typeof options === 'object' ? options : { name: options };
    const { connect, owners, onFailure } = sharedWorkerFor(scriptOf('SharedWorker', address, named));
    super();
    const [outer, inner] = entangledEnds();
    portOf.set(this, receivePort(outer));
    owners.add(realm);
    onFailure.push(() => queueTask(() => fire(this, 'error')));
    connect(inner);
  }

  get port() {
    return portOf(this);
  }
}

eventHandlers(SharedWorker, ['error']);
expose({ SharedWorker });
