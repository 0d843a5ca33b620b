// https://w3c.github.io/ServiceWorker/#serviceworkercontainer-interface
// Service workers are off, as in a browser whose settings refuse them: none is ever registered.
const { domError, expose, illegal } = require('../core/idl.js');
const { EventTarget } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');

const never = new Promise(() => {});

class ServiceWorkerContainer extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  /** @returns {null} */
  get controller() {
    return null;
  }

  get ready() {
    return never;
  }

  /** @param {any} address */
  async register(address) {
    throw domError('SecurityError', `Failed to register a ServiceWorker for '${address}': service workers are off.`);
  }

  /** @returns {Promise<undefined>} */
  async getRegistration() {
    return undefined;
  }

  /** @returns {Promise<never[]>} */
  async getRegistrations() {
    return [];
  }

  /** With no worker, no message is ever queued. */
  startMessages() {}
}

eventHandlers(ServiceWorkerContainer, ['controllerchange', 'message', 'messageerror']);
expose({ ServiceWorkerContainer });

module.exports = { serviceWorker: Object.create(ServiceWorkerContainer.prototype) };
