// https://html.spec.whatwg.org/multipage/workers.html#worker-locations
const { expose, illegal } = require('../core/idl.js');

class WorkerLocation {
  constructor() {
    illegal();
  }

  toString() {
    return realm.url;
  }
}

for (const part of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  Object.defineProperty(WorkerLocation.prototype, part, {
    get: () => native.urlParts(realm.url)[part],
    configurable: true,
  });
}
expose({ WorkerLocation });

module.exports = { location: Object.create(WorkerLocation.prototype) };
