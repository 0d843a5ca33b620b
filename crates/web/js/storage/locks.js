// https://w3c.github.io/web-locks/
const { domError, expose, illegal, slot } = require('../core/idl.js');
const { invoke, queueTask } = require('../core/loop.js');
const { listen } = require('../events/event-target.js');

/** @typedef {{ name: string, mode: string, owner: Realm, granted(): void, reject(reason: any): void }} Claim */

/** @type {Map<string, { held: Set<Claim>, pending: Set<Claim> }>} */
const byOrigin = (realm.profile.locks ??= new Map());
if (!byOrigin.has(realm.origin)) byOrigin.set(realm.origin, { held: new Set(), pending: new Set() });
const { held, pending } = byOrigin.get(realm.origin);

/** @type {Slot<Claim>} */
const claimOf = slot('Lock');

class Lock {
  constructor() {
    illegal();
  }

  get name() {
    return claimOf(this).name;
  }

  get mode() {
    return claimOf(this).mode;
  }
}

/**
 * https://w3c.github.io/web-locks/#grantable
 * @param {Claim} claim
 */
function isGrantable(claim) {
  const first = pending.values().find(({ name }) => name === claim.name) ?? claim;
  const conflicts = (/** @type {Claim} */ other) =>
    other.name === claim.name && (other.mode === 'exclusive' || claim.mode === 'exclusive');
  return first === claim && !held.values().some(conflicts);
}

/** @param {Claim} claim */
function grant(claim) {
  pending.delete(claim);
  held.add(claim);
  claim.granted();
}

/** @param {Claim[]} claims */
function release(claims) {
  for (const claim of claims) if (!held.delete(claim)) pending.delete(claim);
  for (const claim of pending) if (isGrantable(claim)) grant(claim);
}

(realm.endings ??= []).push(() => release([...held, ...pending].filter(({ owner }) => owner === realm)));

class LockManager {
  constructor() {
    illegal();
  }

  /**
   * @param {string} resource
   * @param {any[]} rest The callback, after any options.
   */
  async request(resource, ...rest) {
    const [options, callback] = rest.length > 1 ? rest : [{}, rest[0]];
    const { mode = 'exclusive', ifAvailable, steal, signal } = options ?? {};
    const name = `${resource}`;
    if (typeof callback !== 'function' || (mode !== 'exclusive' && mode !== 'shared')) {
      throw new TypeError("Failed to execute 'request' on 'LockManager': The callback or the mode is not valid.");
    }
    if (name.startsWith('-') || (steal && (ifAvailable || mode === 'shared')) || (signal && (steal || ifAvailable))) {
      throw domError(
        'NotSupportedError',
        "Failed to execute 'request' on 'LockManager': This name or mix of options is not allowed.",
      );
    }
    signal?.throwIfAborted();

    const { promise, resolve, reject } = Promise.withResolvers();
    const run = async (/** @type {Lock | null} */ lock) => {
      try {
        resolve(await callback(lock));
      } catch (error) {
        reject(error);
      }
      release([claim]);
    };
    const stopListening = signal && listen(signal, 'abort', () => (reject(signal.reason), release([claim])));
    const enter = () => {
      stopListening?.();
      const lock = Object.create(Lock.prototype);
      claimOf.set(lock, claim);
      if (!signal?.aborted) invoke(run, undefined, lock);
    };
    /** @type {Claim} */
    const claim = { name, mode, owner: realm, reject, granted: () => queueTask(enter) };

    for (const other of steal ? held : []) {
      if (other.name !== name) continue;
      held.delete(other);
      other.reject(domError('AbortError', "Lock broken by another request with the 'steal' option."));
    }
    if (steal || isGrantable(claim)) grant(claim);
    else if (ifAvailable) queueTask(() => invoke(run, undefined, null));
    else pending.add(claim);
    return promise;
  }

  async query() {
    const describe = (/** @type {Claim} */ { name, mode, owner }) => ({ clientId: `${owner.id}`, mode, name });
    return { held: Array.from(held, describe), pending: Array.from(pending, describe) };
  }
}

expose({ Lock, LockManager });

module.exports = { locks: Object.create(LockManager.prototype) };
