// https://wicg.github.io/ua-client-hints/#interface
const { expose, illegal } = require('../core/idl.js');

const fullVersion = /Chrome\/([\d.]+)/.exec(realm.setup.userAgent)?.[1] ?? '';

/** @param {string} version */
const brandsAt = (version) => (version ? [{ brand: 'Chromium', version }] : []);

/** @type {Record<string, any>} */
const DETAILS = {
  architecture: 'x86',
  bitness: '64',
  formFactors: [realm.setup.mobile ? 'Mobile' : 'Desktop'],
  fullVersionList: brandsAt(fullVersion),
  model: '',
  platformVersion: '',
  uaFullVersion: fullVersion,
  wow64: false,
};

class NavigatorUAData {
  constructor() {
    illegal();
  }

  get brands() {
    return brandsAt(fullVersion.split('.')[0]);
  }

  get mobile() {
    return Boolean(realm.setup.mobile);
  }

  get platform() {
    return realm.setup.mobile ? 'Android' : 'Linux';
  }

  /** @param {Iterable<string>} hints */
  async getHighEntropyValues(hints) {
    const known = [...hints].filter((hint) => Object.hasOwn(DETAILS, hint));
    return { ...this.toJSON(), ...Object.fromEntries(known.map((hint) => [hint, DETAILS[hint]])) };
  }

  toJSON() {
    return { brands: this.brands, mobile: this.mobile, platform: this.platform };
  }
}

expose({ NavigatorUAData });

module.exports = { userAgentData: Object.create(NavigatorUAData.prototype) };
