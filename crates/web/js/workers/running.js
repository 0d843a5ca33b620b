// A running worker, as its owners see it: a realm on the page's one thread.
// https://html.spec.whatwg.org/multipage/workers.html#worker-processing-model
const { domError } = require('../core/idl.js');
const { resolve } = require('../url/parse.js');

const MAX_REALMS = 256;

/**
 * @typedef {object} Script
 * @property {string} url
 * @property {string} name
 * @property {boolean} isModule
 */

/**
 * The arguments of a worker's constructor.
 * @param {string} interfaceName
 * @param {any} address
 * @param {{ name?: string, type?: string } | null | undefined} options
 * @returns {Script}
 */
function scriptOf(interfaceName, address, options) {
  const failed = `Failed to construct '${interfaceName}'`;
  const { name = '', type = 'classic' } = options ?? {};
  if (type !== 'classic' && type !== 'module') throw new TypeError(`${failed}: '${type}' is not a valid WorkerType.`);
  const url = resolve(`${address}`);
  if (url === null) throw domError('SyntaxError', `${failed}: '${address}' is not a valid URL.`);
  if (!url.startsWith('data:') && native.urlParts(url).origin !== realm.origin) {
    throw domError('SecurityError', `${failed}: Script at '${url}' cannot be accessed from origin '${realm.origin}'.`);
  }
  if (agent.realms.size >= MAX_REALMS) {
    require('../core/unsupported.js').noteNeed(`more than ${MAX_REALMS} documents and workers`, new Error());
    throw domError('QuotaExceededError', `${failed}: Too many workers are running.`);
  }
  return { url, name: `${name}`, isModule: type === 'module' };
}

/**
 * A realm for a worker, whose global is not set up yet.
 * @param {Script} script
 */
function createWorkerRealm({ url }) {
  const created = Object.assign(native.createRealm(agent), {
    url,
    origin: url.startsWith('data:') ? 'null' : realm.origin,
    topUrl: realm.navigable?.tab.top.url ?? realm.topUrl,
    secure: require('../core/secure-context.js').isSecure(),
    setup: realm.setup,
    profile: realm.profile,
    timeOrigin: native.clock(),
  });
  agent.realms.add(created);
  return created;
}

/**
 * https://html.spec.whatwg.org/multipage/workers.html#terminate-a-worker
 * @param {Realm} worker
 */
function terminate(worker) {
  if (worker.discarded) return;
  worker.require('core/loader.js').abortAll();
  for (const end of worker.endings ?? []) end();
  worker.discarded = true;
  agent.realms.delete(worker);
  native.discardRealm(worker.id);
}

module.exports = { createWorkerRealm, scriptOf, terminate };
