// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
const { expose, illegal, partial } = require('../core/idl.js');

const { locale, userAgent } = realm.setup;

class Navigator {
  constructor() {
    illegal();
  }

  javaEnabled() {
    return false;
  }
}

const emptyList = () => Object.freeze(Object.assign([], { item: () => /** @type {null} */ (null), namedItem: () => /** @type {null} */ (null) }));

const FACTS = {
  appCodeName: 'Mozilla',
  appName: 'Netscape',
  appVersion: userAgent.replace(/^Mozilla\//, ''),
  cookieEnabled: true,
  deviceMemory: 8,
  doNotTrack: /** @type {null} */ (null),
  hardwareConcurrency: 2,
  language: locale,
  languages: Object.freeze([locale]),
  maxTouchPoints: 0,
  mimeTypes: emptyList(),
  onLine: true,
  pdfViewerEnabled: false,
  platform: 'Linux x86_64',
  plugins: emptyList(),
  product: 'Gecko',
  productSub: '20030107',
  userAgent,
  vendor: 'Google Inc.',
  vendorSub: '',
  webdriver: true,
};

const members = {};
for (const [name, value] of Object.entries(FACTS)) Object.defineProperty(members, name, { get: () => value, enumerable: true, configurable: true });
partial('Navigator', members);
expose({ Navigator });

module.exports = { Navigator, navigator: Object.create(Navigator.prototype) };
