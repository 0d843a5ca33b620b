// https://html.spec.whatwg.org/multipage/workers.html#dedicated-workers-and-the-dedicatedworkerglobalscope-interface
const { expose } = require('../core/idl.js');
const { fire } = require('../events/event-target.js');
const { handlerMembers } = require('../events/handlers.js');
const { deserialize, serialize, transferListOf } = require('../messaging/clone.js');
const { WorkerGlobalScope, install, launch } = require('./scope.js');

class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}

expose({ DedicatedWorkerGlobalScope });

/**
 * Gives the function that takes the owner's messages.
 * @param {import('./running.js').Script} script
 * @param {{ failed(): void, receive(record: any): void }} owner
 */
function start(script, owner) {
  /** @type {(message: any, options?: any) => void} */
  const postMessage = (message, options = undefined) => owner.receive(serialize(message, transferListOf(options)));
  install(script, DedicatedWorkerGlobalScope, handlerMembers(['message', 'messageerror'], { postMessage }));
  const queue = launch(script, owner.failed);
  return (/** @type {any} */ record) =>
    queue(() => {
      const { value: data, ports } = deserialize(record);
      fire(realm.global, 'message', { data, ports: Object.freeze(ports) }, 'MessageEvent');
    });
}

module.exports = { start };
