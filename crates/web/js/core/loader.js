// Every request of a realm starts here. `data:` and `blob:` addresses are answered in the page; the rest go to the broker.
const { queueTask } = require('./loop.js');

/**
 * @typedef {{ url: string, method?: string, body?: Uint8Array | null, [field: string]: any }} LoadRequest
 * @typedef {{ status: number, statusText: string, url: string, redirected: boolean, headers: string[][], kind: string }} Head
 * @typedef {Head & { body: Uint8Array }} WholeResponse
 */

/** @type {Map<string, { bytes: Uint8Array, type: string }>} What each `blob:` address stands for. */
const objectUrls = (agent.objectUrls ??= new Map());
/** @type {Set<number>} */
const inFlight = new Set();
const CONNECTIONS = ['fetch', 'beacon', 'eventsource', 'websocket'];
const FINAL = ['end', 'fail', 'closed'];

/** @param {string} url */
const withoutFragment = (url) => url.split('#', 1)[0];

/**
 * The events of an address that needs no network, or nothing for one that does.
 * @param {LoadRequest} request
 * @returns {[string, any][] | undefined}
 */
function localEvents({ url, destination = 'fetch' }) {
  if (realm.policies && CONNECTIONS.includes(destination) && !require('../security/csp.js').allowsConnection(url)) {
    return [['fail', 'the Content Security Policy forbids it']];
  }
  if (/^(http|ws)s?:/.test(url)) return undefined;
  const blob = objectUrls.get(withoutFragment(url));
  const [type, bytes] = blob ? [blob.type, blob.bytes] : (native.dataUrl(url) ?? []);
  if (!bytes) return [['fail', `nothing answers at ${url.slice(0, 100)}`]];
  const headers = [
    ['content-length', `${bytes.length}`],
    ['content-type', type],
  ];
  const head = { status: 200, statusText: 'OK', url, redirected: false, headers, kind: 'basic' };
  return [
    ['head', head],
    ['data', new Uint8Array(bytes)],
    ['end', undefined],
  ];
}

/**
 * Also tells the runner whose it is, so the request must be sent at once. The agent realm's name their `person`.
 * @param {LoadRequest} request
 * @returns {object}
 */
function forBroker({ person = realm.profile.id, ...request }) {
  native.speakFor(person);
  const referrer = realm.document?.URL ?? realm.url;
  const topUrl = realm.navigable?.tab.top.url ?? realm.topUrl;
  return { origin: realm.origin, referrer, topUrl, ...request, method: request.method ?? 'GET', body: undefined };
}

/**
 * @param {LoadRequest} request
 * @param {Record<string, (...details: any[]) => void>} on `head`, `data`, `end` and `fail`; `message` and `closed` for a socket.
 */
function load(request, on) {
  let id = 0;
  let over = false;
  /** @type {(kind: string, ...details: any[]) => void} */
  const deliver = (kind, ...details) => {
    if (over) return;
    if (FINAL.includes(kind)) end();
    on[kind]?.(...details);
  };
  const end = () => {
    over = true;
    return inFlight.delete(id);
  };
  const local = localEvents(request);
  if (local) for (const [kind, detail] of local) queueTask(() => deliver(kind, detail));
  else if (!realm.discarded) inFlight.add((id = native.startRequest(forBroker(request), request.body, deliver)));
  if (request.destination === 'beacon' || request.keepalive) inFlight.delete(id);
  return {
    id,
    abort() {
      if (end()) native.abortRequest(id);
    },
  };
}

/**
 * Handlers that gather a response and pass it on whole.
 * @param {(response: WholeResponse | null, failure?: string) => void} done
 */
function gathering(done) {
  /** @type {Head} */
  let head;
  /** @type {Uint8Array[]} */
  const chunks = [];
  return {
    head(/** @type {Head} */ received) {
      head = received;
    },
    data: (/** @type {Uint8Array} */ bytes) => chunks.push(bytes),
    end: () =>
      done({ ...head, body: chunks.length === 1 ? chunks[0] : require('../encoding/bytes.js').concatenate(chunks) }),
    fail: (/** @type {string} */ failure) => done(null, failure),
  };
}

/**
 * @param {LoadRequest} request
 * @param {(response: WholeResponse | null, failure?: string) => void} done
 */
const loadWhole = (request, done) => load(request, gathering(done));

/**
 * @param {LoadRequest} request
 * @returns {WholeResponse | null}
 */
function loadSync(request) {
  /** @type {WholeResponse | null} */
  let result = null;
  /** @type {Record<string, Function>} */
  const on = gathering((response) => (result = response));
  for (const [kind, detail] of localEvents(request) ?? native.requestNow(forBroker(request), request.body))
    on[kind](detail);
  return result;
}

/** Drops this realm's requests, as leaving its document does. */
function abortAll() {
  for (const id of inFlight) native.abortRequest(id);
  inFlight.clear();
}

/**
 * @param {{ headers: string[][] }} head
 * @param {string} name In lower case.
 * @returns {string | null}
 */
function header({ headers }, name) {
  const values = headers.filter(([key]) => key === name).map(([, value]) => value);
  return values.length > 0 ? values.join(', ') : null;
}

/** @param {{ headers: string[][] }} head */
function contentTypeOf(head) {
  const value = header(head, 'content-type') ?? '';
  return {
    essence: value.split(/[;,]/, 1)[0].trim().toLowerCase(),
    charset: /charset\s*=\s*"?([\w-]+)/i.exec(value)?.[1],
  };
}

/** @param {Head | null} response */
const succeeded = (response) => response !== null && response.status >= 200 && response.status < 300;

module.exports = { abortAll, contentTypeOf, header, load, loadSync, loadWhole, objectUrls, succeeded, withoutFragment };
