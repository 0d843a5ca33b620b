import { randomUUID } from 'node:crypto';
import { HttpError } from './http.mjs';

const PASSWORD = 'correct-horse';
const SHORTEST_PASSWORD = 8;
/** Beyond this many tenants or logins the least recently used goes, so that no number of runs fills memory. */
const MOST_KEPT = 1000;
const PEOPLE = new Map([
  ['ada', 'Ada Okafor'],
  ['ben', 'Ben Lindqvist'],
]);

/**
 * @template Value
 * @param {Map<string, Value>} kept In order of use.
 * @param {string} key
 * @param {Value} value
 */
function keep(kept, key, value) {
  kept.delete(key);
  kept.set(key, value);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value ?? '');
}

/** @param {unknown} typed */
function personAt(typed) {
  const email = String(typed).trim().toLowerCase();
  const [, person = '', tenant = ''] = email.match(/^(\w+)@([a-z0-9.-]+)$/) ?? [];
  const name = PEOPLE.get(person);
  return name ? { name, email, tenant } : undefined;
}

/**
 * Logins, and the tenants that they create. A tenant is an email domain.
 * @template Data
 */
export class Accounts {
  /** @type {Map<string, Data>} */
  #tenants = new Map();
  /** @type {Map<string, { user: import('./types.js').User, data: Data, expires: number }>} */
  #logins = new Map();
  /** @type {Map<string, string>} Those that have been changed, by email. */
  #passwords = new Map();
  /** @type {Map<string, string>} The email of each reset that is open, by its token. */
  #resets = new Map();
  #app;
  #cookie;

  /**
   * @param {string} name Names the cookie, since apps on different ports share a cookie jar.
   * @param {import('./types.js').App<Data>} app
   */
  constructor(name, app) {
    this.#app = app;
    this.#cookie = `${name}_login`;
  }

  /**
   * @param {Record<string, unknown>} credentials
   * @returns {import('./types.js').Reply}
   */
  signIn(credentials) {
    const user = personAt(credentials.email);
    if (!user || credentials.password !== (this.#passwords.get(user.email) ?? PASSWORD))
      throw new HttpError(401, 'Wrong email or password');
    const data = this.#tenants.get(user.tenant) ?? this.#app.seed();
    keep(this.#tenants, user.tenant, data);
    const token = randomUUID();
    keep(this.#logins, token, {
      user,
      data,
      expires: Date.now() + (this.#app.loginMinutes ?? Infinity) * 60_000,
    });
    return {
      json: user,
      headers: { 'set-cookie': `${this.#cookie}=${token}; Path=/; HttpOnly; SameSite=Lax` },
    };
  }

  /** @param {import('node:http').IncomingMessage} request */
  signOut(request) {
    this.#logins.delete(this.#token(request));
  }

  /** @param {Record<string, unknown>} form */
  beginReset(form) {
    const user = personAt(form.email);
    if (!user) return undefined;
    const token = randomUUID();
    keep(this.#resets, token, user.email);
    return { user, token };
  }

  /**
   * @param {Record<string, unknown>} form
   * @returns {import('./types.js').Reply}
   */
  endReset({ token, password }) {
    const email = this.#resets.get(String(token));
    if (!email) throw new HttpError(410, 'This link has expired');
    if (typeof password !== 'string' || password.length < SHORTEST_PASSWORD)
      throw new HttpError(422, `A password has at least ${SHORTEST_PASSWORD} characters`);
    this.#resets.delete(String(token));
    keep(this.#passwords, email, password);
    this.revoke(email);
    return { json: null };
  }

  /** @param {string} email */
  revoke(email) {
    for (const [token, { user }] of this.#logins) if (user.email === email) this.#logins.delete(token);
  }

  /** @param {import('node:http').IncomingMessage} request */
  loginOf(request) {
    const token = this.#token(request);
    const login = this.#logins.get(token);
    if (!login || login.expires <= Date.now()) return undefined;
    keep(this.#logins, token, login);
    keep(this.#tenants, login.user.tenant, login.data);
    return login;
  }

  /** @param {import('node:http').IncomingMessage} request */
  #token(request) {
    return request.headers.cookie?.match(`(?:^|; )${this.#cookie}=([^;]+)`)?.[1] ?? '';
  }
}
