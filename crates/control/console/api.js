// The console's only way to the server.
import { queryOf } from './address.js';
import { currentKey } from './key.js';

/** @import { Fields } from './address.js' */
/** @import { Paged } from './types.js' */
/** @typedef {{ query?: Fields, body?: unknown, signal?: AbortSignal, key?: string, headers?: Record<string, string> }} Options */

/** A choice among more than this many is of no use. */
const MOST_CHOICES = 1000;
const LONGEST_PAUSE_MS = 10_000;

export class Problem extends Error {
  /** @param {number} status 0 if there was no answer. @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @type {(error: unknown, ...statuses: number[]) => boolean} */
export const hasStatus = (error, ...statuses) => error instanceof Problem && statuses.includes(error.status);

/** Gets `refused` when the server no longer takes the key. */
export const access = new EventTarget();

/** @param {Response} response */
async function problemOf(response) {
  const { detail, title, mistakes } = (await response.json().catch(() => null)) ?? {};
  const summary = detail ?? title ?? `The server answered ${response.status}.`;
  const particulars = (mistakes ?? []).map((/** @type {{ message: string }} */ { message }) => message);
  const lines = [summary, ...particulars.filter((/** @type {string} */ line) => !summary.includes(line))];
  return new Problem(response.status, lines.join('\n'));
}

/** @type {(method: string, path: string[], options?: Options) => Promise<Response>} */
export async function request(method, path, { query = {}, body, signal, key, headers: given } = {}) {
  const headers = new Headers({ authorization: `Bearer ${key ?? currentKey()}`, ...given });
  if (body !== undefined) headers.set('content-type', 'application/json');
  const address = `api/v1/${path.map(encodeURIComponent).join('/')}${queryOf(query)}`;
  const response = await fetch(address, { method, headers, signal, body: JSON.stringify(body) }).catch((error) => {
    throw signal?.aborted ? error : new Problem(0, 'The server could not be reached.');
  });
  if (response.status === 401 && !key) access.dispatchEvent(new Event('refused'));
  if (!response.ok) throw await problemOf(response);
  return response;
}

/** @type {(method: string, path: string[], options?: Options) => Promise<any>} */
export async function call(method, path, options) {
  const response = await request(method, path, options);
  return response.status === 204 ? null : response.json();
}

/** @type {(path: string[], signal?: AbortSignal, query?: Fields) => Promise<any>} */
export const get = (path, signal, query) => call('GET', path, { signal, query });

/** Every page of a list. @type {(path: string[], signal?: AbortSignal, query?: Fields) => Promise<any[]>} */
export async function getAll(path, signal, query) {
  const all = [];
  for (let cursor = /** @type {string | null} */ (''); cursor !== null && all.length < MOST_CHOICES;) {
    /** @type {Paged<unknown>} */
    const page = await get(path, signal, { ...query, limit: 200, cursor });
    all.push(...page.items);
    cursor = page.next;
  }
  return all;
}

/** Posts so that a second try of the same request, after an answer that was lost, starts nothing twice. @param {string[]} path */
export function starter(path) {
  let [latest, token] = ['', ''];
  return (/** @type {object} */ body) => {
    if (latest !== JSON.stringify(body)) token = crypto.getRandomValues(new Uint32Array(4)).join('-');
    latest = JSON.stringify(body);
    return call('POST', path, { body, headers: { 'idempotency-key': token } });
  };
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Does `work` again and again while the page is in sight, until that returns false. A turn that fails is skipped.
 * @type {(ms: number, signal: AbortSignal, work: () => Promise<unknown>) => Promise<void>}
 */
export async function poll(ms, signal, work) {
  for (await pause(ms); !signal.aborted; await pause(ms)) {
    if (!document.hidden && (await work().catch(() => {})) === false) return;
  }
}

/** @param {Response} response @returns {AsyncGenerator<[name: string, data: string]>} */
async function* eventsOf(response) {
  const [reader, decoder] = [response.body?.getReader(), new TextDecoder()];
  let [rest, name, data] = ['', '', ''];
  for (let chunk; (chunk = await reader?.read()) && !chunk.done;) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split(/\r?\n/);
    rest = lines.pop() ?? '';
    for (const line of lines) {
      if (line.startsWith('event:')) name = line.slice(6).trim();
      else if (line.startsWith('data:')) data += `${line.slice(5)}\n`;
      else if (line === '' && name) yield [name, data];
      if (line === '') [name, data] = ['', ''];
    }
  }
}

/**
 * Follows server-sent events to their `end`, and connects again when the line breaks. `EventSource` cannot send a key.
 * @param {string[]} path
 * @param {AbortSignal} signal
 * @param {(name: string, data: any) => void} take
 * @param {(trouble: string) => void} tell Given nothing once it is over.
 * @param {() => Record<string, string>} [headers]
 */
export async function listen(path, signal, take, tell, headers) {
  for (let wait = 500; !signal.aborted; wait = Math.min(2 * wait, LONGEST_PAUSE_MS)) {
    try {
      for await (const [name, data] of eventsOf(await request('GET', path, { signal, headers: headers?.() }))) {
        wait = 500;
        tell('');
        take(name, data.trim() ? JSON.parse(data) : null);
        if (name === 'end') return;
      }
    } catch (error) {
      if (error instanceof Problem && hasStatus(error, 401, 403, 404)) return tell(error.message);
    }
    if (!signal.aborted) tell('The connection was lost, so this may be out of date. Trying again…');
    await pause(wait);
  }
}
