// https://html.spec.whatwg.org/multipage/workers.html#shared-workers-and-the-sharedworkerglobalscope-interface
const { expose } = require('../core/idl.js');
const { fire } = require('../events/event-target.js');
const { handlerMembers } = require('../events/handlers.js');
const { receivePort } = require('../messaging/message-port.js');
const { WorkerGlobalScope, install, launch } = require('./scope.js');

class SharedWorkerGlobalScope extends WorkerGlobalScope {}

expose({ SharedWorkerGlobalScope });

/**
 * Gives the function that connects a new owner's end of a channel.
 * @param {import('./running.js').Script} script
 * @param {() => void} failed
 */
function start(script, failed) {
  install(script, SharedWorkerGlobalScope, handlerMembers(['connect']));
  const queue = launch(script, failed);
  return (/** @type {any} */ end) =>
    queue(() => {
      const port = receivePort(end);
      fire(realm.global, 'connect', { data: '', ports: Object.freeze([port]), source: port }, 'MessageEvent');
    });
}

module.exports = { start };
