// Makes a new realm's global object a worker's, and runs its script.
// https://html.spec.whatwg.org/multipage/workers.html#the-global-scope
const { domError, expose, illegal, installGlobals, replaceable } = require('../core/idl.js');
const { installLanguage } = require('../core/language.js');
const { contentTypeOf, loadSync, loadWhole, succeeded } = require('../core/loader.js');
const { queueTask } = require('../core/loop.js');
const { noteMissingGlobal } = require('../core/unsupported.js');
const { EventTarget, realmOfGlobal } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { evaluate, run } = require('../scripting/classic.js');
const { isJavaScriptType } = require('../scripting/mime.js');
const { resolve } = require('../url/parse.js');
const { isExposedToWorkers } = require('./exposure.js');

const { global } = realm;

class WorkerGlobalScope extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  get self() {
    return global;
  }

  get location() {
    return require('./scope-location.js').location;
  }

  get navigator() {
    return require('./scope-navigator.js').navigator;
  }

  get isSecureContext() {
    return realm.secure;
  }

  get crossOriginIsolated() {
    return false;
  }

  /**
   * https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
   * @param {any[]} addresses
   */
  importScripts(...addresses) {
    const failed = "Failed to execute 'importScripts' on 'WorkerGlobalScope'";
    if (realm.isModule) throw new TypeError(`${failed}: Module scripts don't support importScripts().`);
    const urls = addresses.map((address) => resolve(`${address}`));
    const invalid = urls.indexOf(null);
    if (invalid >= 0) throw domError('SyntaxError', `${failed}: The URL '${addresses[invalid]}' is invalid.`);
    for (const url of urls) {
      const response = loadSync({ url, destination: 'script', mode: 'no-cors', credentials: 'include' });
      if (!succeeded(response) || (url.startsWith('http') && !isJavaScriptType(contentTypeOf(response).essence))) {
        throw domError('NetworkError', `${failed}: The script at '${url}' failed to load.`);
      }
      evaluate(native.decode(response.body), response.url);
    }
  }
}

eventHandlers(WorkerGlobalScope, ['error', 'languagechange', 'rejectionhandled', 'unhandledrejection']);
expose({ WorkerGlobalScope });

/**
 * @param {import('./running.js').Script} script
 * @param {{ name: string, prototype: object }} Scope
 * @param {object} members The global's own.
 */
function install({ name, isModule }, Scope, members) {
  realm.isModule = isModule;
  installLanguage();
  installGlobals((other, path) => other === Scope.name || isExposedToWorkers(other, path));
  realmOfGlobal.set(global, realm);
  const missing = native.lookupObject(EventTarget.prototype);
  Object.setPrototypeOf(WorkerGlobalScope.prototype, missing);
  Object.setPrototypeOf(global, Scope.prototype);
  delete global[Symbol.toStringTag];
  const common = replaceable({
    name: () => name,
    origin: () => realm.origin,
    performance: () => require('../window/performance.js').performance,
  });
  for (const own of [common, members, { close }])
    Object.defineProperties(global, Object.getOwnPropertyDescriptors(own));
  native.namedGetter(missing, (_, other) => noteMissingGlobal(other));
}

const close = () => require('./running.js').terminate(realm);

/**
 * Fetches and runs the worker's script. Gives a function that queues a task, which waits until the script has run.
 * @param {import('./running.js').Script} script
 * @param {() => void} failed
 */
function launch({ url, isModule }, failed) {
  /** @type {(() => void)[] | null} */
  let waiting = [];
  const fetched = (/** @type {(() => void) | null} */ runScript) => {
    if (!runScript) return (failed(), close());
    runScript();
    for (const task of waiting) queueTask(task);
    waiting = null;
  };
  if (isModule) {
    require('../scripting/modules.js').fetchGraph(url, '', fetched);
  } else {
    loadWhole({ url, destination: 'worker', mode: 'same-origin', credentials: 'same-origin' }, (response) => {
      if (response?.redirected) realm.url = response.url;
      fetched(succeeded(response) ? () => run(native.decode(response.body), realm.url) : null);
    });
  }
  return (/** @type {() => void} */ task) => (waiting ? waiting.push(task) : queueTask(task));
}

module.exports = { WorkerGlobalScope, install, launch };
