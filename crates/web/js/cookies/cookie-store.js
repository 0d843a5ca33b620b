// https://cookiestore.spec.whatwg.org/. It sees what `document.cookie` does, and announces the changes that script makes.
const { builtin, expose, globals, illegal } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { EventTarget, fire, hasListeners } = require('../events/event-target.js');
const { Event, defineEvent } = require('../events/event.js');
const { eventHandlers } = require('../events/handlers.js');

const { get: read, set: write } = Object.getOwnPropertyDescriptor(builtin('Document').prototype, 'cookie');

/** @param {any} wanted A name, or options with one. */
function matching(wanted = undefined) {
  const only = typeof wanted === 'object' ? wanted?.name : wanted;
  /** @type {string[]} */
  const pairs = read.call(realm.document).split('; ').filter(Boolean);
  const cookies = pairs
    .map((pair) => /^(?:([^=]*)=)?(.*)$/.exec(pair))
    .map(([, name = '', value]) => ({ name, value }));
  return cookies.filter(({ name }) => only === undefined || name === `${only}`);
}

/** @param {Record<string, any>} cookie */
function store({ name, value, expires, maxAge, domain, path = '/', sameSite = 'strict' }) {
  if (name === undefined || value === undefined || /[=;]/.test(name) || /;|(?!\t)\p{Cc}/u.test(`${name}${value}`)) {
    throw new TypeError('The cookie has no valid name and value.');
  }
  const attributes = {
    Path: path,
    SameSite: sameSite,
    Domain: domain,
    'Max-Age': maxAge,
    Expires: expires == null ? null : new Date(expires).toUTCString(),
  };
  const given = Object.entries(attributes).filter(([, text]) => text != null);
  write.call(realm.document, [[name, value], ...given].map((pair) => pair.join('=')).join('; '));
}

class CookieStore extends EventTarget {
  constructor() {
    super();
    illegal();
  }

  /** @param {any} wanted */
  async get(wanted) {
    return matching(wanted)[0] ?? null;
  }

  /** @param {any} [wanted] */
  async getAll(wanted = undefined) {
    return matching(wanted);
  }

  /** @type {(name: any, value?: string) => Promise<void>} */
  async set(name, value = undefined) {
    store(typeof name === 'object' ? name : { name, value });
  }

  /** @param {any} name */
  async delete(name) {
    store({ ...(typeof name === 'object' ? name : { name }), value: '', expires: 0 });
  }
}

const cookieStore = Object.create(CookieStore.prototype);

/** @param {() => void} change */
realm.watchCookies = (change) => {
  if (!hasListeners(cookieStore, 'change')) return change();
  const before = matching();
  change();
  const after = matching();
  const changed = after.filter(({ name, value }) => !before.some((old) => old.name === name && old.value === value));
  const deleted = before.filter((old) => !after.some(({ name }) => name === old.name)).map(({ name }) => ({ name }));
  if (changed.length + deleted.length > 0)
    queueTask(() => fire(cookieStore, 'change', { changed, deleted }, 'CookieChangeEvent'));
};

const CookieChangeEvent = defineEvent('CookieChangeEvent', Event, { changed: [], deleted: [] });

eventHandlers(CookieStore, ['change']);
expose({ CookieChangeEvent, CookieStore });
globals({ cookieStore });
