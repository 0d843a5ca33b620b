// A fast connection that never changes: https://wicg.github.io/netinfo/
const { expose, illegal } = require('../core/idl.js');
const { EventTarget } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');

class NetworkInformation extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get effectiveType() {
    return '4g';
  }

  get downlink() {
    return 10;
  }

  get rtt() {
    return 0;
  }

  get saveData() {
    return false;
  }
}

eventHandlers(NetworkInformation, ['change']);
expose({ NetworkInformation });

module.exports = { connection: Object.create(NetworkInformation.prototype) };
