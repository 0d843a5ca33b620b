// What `navigator` offers, in a window and in a worker. Each service is loaded when it is first asked for.
// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
const { partial } = require('../core/idl.js');
const { isSecure } = require('../core/secure-context.js');

const { locale, userAgent } = realm.setup;

/** @param {Record<string, any>} facts */
function readOnly(facts) {
  const members = {};
  for (const [name, value] of Object.entries(facts)) {
    Object.defineProperty(members, name, { get: () => value, enumerable: true, configurable: true });
  }
  return members;
}

/** @param {Record<string, string>} files The file that exports each member. */
function services(files) {
  const members = {};
  for (const [name, path] of Object.entries(files)) {
    Object.defineProperty(members, name, {
      get: () => realm.require(path)[name],
      enumerable: true,
      configurable: true,
    });
  }
  return members;
}

/** @param {Record<string, string>} files */
const secureServices = (files) => services(isSecure() ? files : {});

/** @returns {null} */
const none = () => null;
const emptyList = () => Object.freeze(Object.assign([], { item: none, namedItem: none }));

const FACTS = {
  appCodeName: 'Mozilla',
  appName: 'Netscape',
  appVersion: userAgent.replace(/^Mozilla\//, ''),
  deviceMemory: 8,
  hardwareConcurrency: 2,
  language: locale,
  languages: Object.freeze([locale]),
  platform: 'Linux x86_64',
  product: 'Gecko',
  userAgent,
};

const WINDOW_FACTS = {
  cookieEnabled: true,
  doNotTrack: none(),
  maxTouchPoints: realm.setup.touch ? 1 : 0,
  mimeTypes: emptyList(),
  pdfViewerEnabled: false,
  plugins: emptyList(),
  productSub: '20030107',
  vendor: 'Google Inc.',
  vendorSub: '',
  webdriver: true,
};

partial(['Navigator', 'WorkerNavigator'], readOnly(FACTS));
partial(['Navigator', 'WorkerNavigator'], {
  get onLine() {
    return !realm.profile.offline;
  },
});
partial(
  ['Navigator', 'WorkerNavigator'],
  services({ connection: 'device/connection.js', permissions: 'device/permissions.js' }),
);
partial(
  ['Navigator', 'WorkerNavigator'],
  secureServices({
    locks: 'storage/locks.js',
    storage: 'storage/manager.js',
    userAgentData: 'device/user-agent-data.js',
  }),
);

partial('Navigator', readOnly(WINDOW_FACTS));
partial('Navigator', services({ geolocation: 'device/geolocation.js', userActivation: 'window/user-activation.js' }));
partial(
  'Navigator',
  secureServices({ mediaDevices: 'device/media-devices.js', serviceWorker: 'workers/service-worker.js' }),
);
partial('Navigator', {
  /** Four places, with nothing plugged in. */
  getGamepads: () => Array.from({ length: 4 }, none),
  /** Whether it was allowed. There is nothing to shake. */
  vibrate: () => require('./user-activation.js').userActivation.hasBeenActive,
});
