// https://w3c.github.io/permissions/. Nobody is there to answer a prompt, so a request is refused.
const { expose, illegal, slot } = require('../core/idl.js');
const { EventTarget } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');

const GRANTED = `accelerometer background-fetch background-sync clipboard-write gyroscope magnetometer payment-handler
  screen-wake-lock storage-access`.split(/\s+/);
const ON_REQUEST =
  `camera clipboard-read display-capture geolocation idle-detection local-fonts microphone midi notifications
  persistent-storage push window-management`.split(/\s+/);

/** @type {Set<string>} Each is an origin and a name. */
const refused = (agent.refusedPermissions ??= new Set());

/** @param {string} name */
const stateOf = (name) =>
  GRANTED.includes(name) ? 'granted' : refused.has(`${realm.origin} ${name}`) ? 'denied' : 'prompt';

/** @type {(name: string) => void} */
const noteRefusal = (name) => void refused.add(`${realm.origin} ${name}`);

/** @type {Slot<string>} */
const nameOf = slot('PermissionStatus');

class PermissionStatus extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get name() {
    return nameOf(this);
  }

  get state() {
    return stateOf(nameOf(this));
  }
}

class Permissions {
  constructor() {
    illegal();
  }

  /** @param {{ name: string }} descriptor */
  async query(descriptor) {
    const name = `${descriptor.name}`;
    if (!GRANTED.includes(name) && !ON_REQUEST.includes(name)) {
      throw new TypeError(`Failed to execute 'query' on 'Permissions': '${name}' is not a valid PermissionName.`);
    }
    const status = Object.create(PermissionStatus.prototype);
    nameOf.set(status, name);
    return status;
  }
}

eventHandlers(PermissionStatus, ['change']);
expose({ PermissionStatus, Permissions });

module.exports = { noteRefusal, stateOf, permissions: Object.create(Permissions.prototype) };
