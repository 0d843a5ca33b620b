// https://storage.spec.whatwg.org/#api. Everything is in memory and lasts for one run, so nothing persists.
const { expose, illegal } = require('../core/idl.js');

const QUOTA_BYTES = 2 ** 30;

class StorageManager {
  constructor() {
    illegal();
  }

  async estimate() {
    return { quota: QUOTA_BYTES, usage: 0, usageDetails: {} };
  }

  async persisted() {
    return false;
  }

  async persist() {
    return false;
  }
}

expose({ StorageManager });

module.exports = { storage: Object.create(StorageManager.prototype) };
