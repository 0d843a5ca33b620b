// https://fetch.spec.whatwg.org/#fetch-method
const { globals } = require('../core/idl.js');
const { load } = require('../core/loader.js');
const { Body, Source } = require('./body.js');
const { sortAndCombine } = require('./header-list.js');
const { listOf, makeHeaders } = require('./headers.js');
const { buildRequest } = require('./request.js');
const { NULL_BODY_STATUSES, makeResponse } = require('./response.js');

/**
 * @param {any} input
 * @param {any} [init]
 */
function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    if (arguments.length === 0)
      throw new TypeError("Failed to execute 'fetch': 1 argument required, but only 0 present.");
    const request = buildRequest(input, init);
    const bytes = request.body?.bytes;
    // The channel carries a request whole, so a stream is read to its end first.
    if (request.body && !bytes) request.body.readAll().then((all) => send(request, all, resolve, reject), reject);
    else send(request, bytes ?? undefined, resolve, reject);
  });
}

/**
 * @param {import('./request.js').RequestState} request
 * @param {Uint8Array | undefined} body
 * @param {(response: unknown) => void} resolve
 * @param {(error: unknown) => void} reject
 */
function send(request, body, resolve, reject) {
  const { url, method, followed: signal, keepalive } = request;
  if (signal?.aborted) return reject(signal.reason);
  const { mode, credentials, redirect, cache } = request.options;
  const headers = sortAndCombine(listOf(request.headers));
  const source = new Source(() => transfer.abort());
  let answered = false;
  const transfer = load(
    {
      url,
      method,
      headers,
      body,
      destination: 'fetch',
      mode,
      credentials,
      redirect,
      cache,
      keepalive,
    },
    {
      head(head) {
        answered = true;
        resolve(responseFor(head, method, source));
      },
      data: (bytes) => source.push(bytes),
      end: () => source.end(),
      fail() {
        if (answered) source.fail(new TypeError('network error'));
        else reject(new TypeError('Failed to fetch'));
      },
    },
  );
  if (!signal) return;
  require('../events/abort.js').onAbort(signal, () => {
    transfer.abort();
    source.fail(signal.reason);
    reject(signal.reason);
  });
}

/**
 * https://fetch.spec.whatwg.org/#concept-filtered-response
 * @param {any} head
 * @param {string} method
 * @param {InstanceType<typeof Source>} source
 */
function responseFor(head, method, source) {
  const { kind: type, status, statusText, redirected } = head;
  const url = head.url.split('#')[0];
  if (type === 'opaque') return makeResponse({ type });
  if (type === 'opaqueredirect') return makeResponse({ type, url });
  const body = method === 'HEAD' || NULL_BODY_STATUSES.includes(status) ? null : new Body(source);
  return makeResponse({
    type,
    url,
    redirected,
    status,
    statusText,
    headers: makeHeaders('immutable', head.headers),
    body,
  });
}

globals({ fetch });
module.exports = { fetch };
