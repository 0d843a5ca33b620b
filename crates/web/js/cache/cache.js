// https://w3c.github.io/ServiceWorker/#cache-interface
const { builtin, expose, illegal, slot } = require('../core/idl.js');
const { withoutFragment } = require('../core/loader.js');
const { makeResponse } = require('../fetch/response.js');

/**
 * Plain data, since every realm of the origin shares it.
 * @typedef {object} Entry
 * @property {string} url
 * @property {Map<string, string>} asked The request's headers.
 * @property {{ type: string, url: string, redirected: boolean, status: number, statusText: string }} head
 * @property {Map<string, string>} headers
 * @property {Uint8Array | null} body
 * @typedef {{ ignoreSearch?: boolean, ignoreMethod?: boolean, ignoreVary?: boolean } | null} Options
 */

/** @type {Slot<Set<Entry>>} */
const entriesOf = slot('Cache');

/** @param {any} input */
const requestOf = (input) => (input instanceof builtin('Request') ? input : new (builtin('Request'))(input));

/**
 * https://w3c.github.io/ServiceWorker/#query-cache
 * @param {Set<Entry>} entries
 * @param {any} input
 * @param {Options} [options]
 */
function query(entries, input, options) {
  if (input === undefined) return [...entries];
  const request = requestOf(input);
  if (request.method !== 'GET' && !options?.ignoreMethod) return [];
  const key = (/** @type {string} */ url) => (options?.ignoreSearch ? url.split(/[?#]/, 1)[0] : withoutFragment(url));
  const varies = (/** @type {Entry} */ { asked, headers }) =>
    (
      headers
        .get('vary')
        ?.toLowerCase()
        .match(/[\w-]+/g) ?? []
    ).some((name) => (asked.get(name) ?? null) !== request.headers.get(name));
  const wanted = key(request.url);
  return [...entries].filter((entry) => key(entry.url) === wanted && (options?.ignoreVary || !varies(entry)));
}

/** @param {Entry} entry */
function responseOf({ head, headers, body }) {
  const copy = new (builtin('Response'))(body, { headers });
  return makeResponse({ ...slot('Response')(copy), ...head });
}

/** @type {(request: any, response: any) => Promise<Entry>} */
async function entryOf(request, response) {
  const { type, url, redirected, status, statusText } = response;
  if (request.method !== 'GET' || !request.url.startsWith('http'))
    throw new TypeError('Only GET requests over HTTP can be cached.');
  if (status === 206 || response.headers.get('vary')?.includes('*'))
    throw new TypeError('This response cannot be cached.');
  const body = response.body === null ? null : new Uint8Array(await response.arrayBuffer());
  const head = { type, url, redirected, status, statusText };
  return { url: request.url, asked: new Map(request.headers), head, headers: new Map(response.headers), body };
}

/**
 * Chromium keeps one entry for an address, whatever it varies by.
 * @type {(entries: Set<Entry>, request: any, entry: Entry) => void}
 */
function store(entries, request, entry) {
  for (const old of query(entries, request, { ignoreVary: true })) entries.delete(old);
  entries.add(entry);
}

/** @type {(entries: Set<Entry>, inputs: Iterable<any>) => Promise<void>} */
async function fetchInto(entries, inputs) {
  const requests = Array.from(inputs, requestOf);
  const fetchEntry = async (/** @type {any} */ request) => {
    const response = await builtin('fetch')(request);
    if (!response.ok) throw new TypeError("Failed to execute 'addAll' on 'Cache': Request failed");
    return entryOf(request, response);
  };
  for (const [index, entry] of (await Promise.all(requests.map(fetchEntry))).entries())
    store(entries, requests[index], entry);
}

class Cache {
  constructor() {
    illegal();
  }

  /** @type {(request: any, options?: Options) => Promise<any>} */
  async match(request, options = undefined) {
    const [entry] = query(entriesOf(this), request, options);
    return entry && responseOf(entry);
  }

  /** @type {(request?: any, options?: Options) => Promise<any[]>} */
  async matchAll(request = undefined, options = undefined) {
    return query(entriesOf(this), request, options).map(responseOf);
  }

  /** @param {any} request */
  async add(request) {
    await fetchInto(entriesOf(this), [request]);
  }

  /** @param {Iterable<any>} requests */
  async addAll(requests) {
    await fetchInto(entriesOf(this), requests);
  }

  /** @type {(input: any, response: any) => Promise<void>} */
  async put(input, response) {
    const request = requestOf(input);
    store(entriesOf(this), request, await entryOf(request, response));
  }

  /** @type {(request: any, options?: Options) => Promise<boolean>} */
  async delete(request, options = undefined) {
    const found = query(entriesOf(this), requestOf(request), options);
    for (const entry of found) entriesOf(this).delete(entry);
    return found.length > 0;
  }

  /** @type {(request?: any, options?: Options) => Promise<any[]>} */
  async keys(request = undefined, options = undefined) {
    return query(entriesOf(this), request, options).map(
      ({ url, asked }) => new (builtin('Request'))(url, { headers: asked }),
    );
  }
}

/** @param {Set<Entry>} entries */
function makeCache(entries) {
  const cache = Object.create(Cache.prototype);
  entriesOf.set(cache, entries);
  return cache;
}

expose({ Cache });

module.exports = { makeCache, query, responseOf };
