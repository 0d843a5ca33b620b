// https://urlpattern.spec.whatwg.org/#urlpattern-class
const { expose, slot } = require('../core/idl.js');
const { compile, split } = require('./pattern-string.js');

const COMPONENTS = ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', 'search', 'hash'];
/** A base address gives these, up to the first that is stated. */
const INHERITED = ['protocol', 'hostname', 'port', 'pathname', 'search', 'hash'];
/** @type {Record<string, RegExp>} */
const PUNCTUATION = { protocol: /:$/, search: /^\?/, hash: /^#/ };
/** @type {Record<string, string>} */
const DELIMITERS = { hostname: '.', pathname: '/' };
/** @type {Record<string, string>} */
const DEFAULT_PORTS = { http: '80', https: '443', ws: '80', wss: '443', ftp: '21' };

/** @type {Slot<Record<string, ReturnType<typeof compile>>>} */
const state = slot('URLPattern');

/** @type {(name: string, text: any) => string} */
const bare = (name, text) => (PUNCTUATION[name] ? `${text}`.replace(PUNCTUATION[name], '') : `${text}`);

/** @type {(name: string, text: string) => string} */
const canonical = (name, text) =>
  name === 'protocol' || name === 'hostname'
    ? text.toLowerCase()
    : text.toWellFormed().replace(/[^!-~]+|["<>]/g, encodeURIComponent);

/**
 * https://urlpattern.spec.whatwg.org/#process-a-urlpatterninit
 * @param {Record<string, any>} init
 * @param {(text: string) => string} quote For what comes from the base address.
 */
function componentsOf(init, quote) {
  const stated = COMPONENTS.filter((name) => init[name] !== undefined);
  const parts = Object.fromEntries(stated.map((name) => [name, bare(name, init[name])]));
  if (init.baseURL !== undefined) {
    const base = native.urlParts(`${init.baseURL}`);
    if (!base) throw new TypeError(`Invalid baseURL '${init.baseURL}'.`);
    if (parts.pathname !== undefined && !/^[\\{]?\//.test(parts.pathname)) {
      parts.pathname = quote(base.pathname.replace(/[^/]*$/, '')) + parts.pathname;
    }
    for (const name of INHERITED) {
      if (stated.includes(name)) break;
      parts[name] = quote(bare(name, base[name]));
    }
  }
  if (parts.port !== undefined && parts.port === DEFAULT_PORTS[parts.protocol]) parts.port = '';
  return parts;
}

/**
 * The components to match; null for an address that is not valid.
 * @type {(input: any, base: any) => Record<string, string> | null}
 */
function subjectOf(input, base) {
  if (typeof input === 'object') {
    const parts = componentsOf(input ?? {}, String);
    return Object.fromEntries(COMPONENTS.map((name) => [name, canonical(name, parts[name] ?? '')]));
  }
  const href = native.urlResolve(`${input}`, base);
  const parts = href && native.urlParts(href);
  return parts && Object.fromEntries(COMPONENTS.map((name) => [name, bare(name, parts[name])]));
}

class URLPattern {
  /**
   * @param {any} [input]
   * @param {any[]} rest A base address, options, or both.
   */
  constructor(input = {}, ...rest) {
    const [baseURL, options] = typeof rest[0] === 'string' || rest.length > 1 ? rest : [undefined, rest[0]];
    const init = typeof input === 'object' ? input : { ...split(`${input}`), baseURL };
    if (init === input ? baseURL !== undefined : (init.protocol ?? baseURL) === undefined) {
      throw new TypeError(
        "Failed to construct 'URLPattern': A base URL goes with a relative string, and only with a string.",
      );
    }
    const parts = componentsOf(init, (text) => text.replace(/[+*?:{}()\\]/g, '\\$&'));
    const compiled = COMPONENTS.map((name) => {
      const encode = (/** @type {string} */ text) => canonical(name, text);
      return [
        name,
        compile(parts[name] ?? '*', { delimiter: DELIMITERS[name] ?? '', encode, ignoreCase: options?.ignoreCase }),
      ];
    });
    state.set(this, Object.fromEntries(compiled));
  }

  get hasRegExpGroups() {
    return Object.values(state(this)).some((component) => component.hasRegExpGroups);
  }

  /** @type {(input?: any, base?: string) => boolean} */
  test(input = {}, base = undefined) {
    const subject = subjectOf(input, base);
    return subject !== null && COMPONENTS.every((name) => state(this)[name].regexp.test(subject[name]));
  }

  /** @type {(input?: any, base?: string) => object | null} */
  exec(input = {}, base = undefined) {
    const subject = subjectOf(input, base);
    /** @type {Record<string, any>} */
    const result = { inputs: base === undefined ? [input] : [input, base] };
    for (const [name, { regexp, names }] of Object.entries(state(this))) {
      const found = subject && regexp.exec(subject[name]);
      if (!found) return null;
      result[name] = {
        input: subject[name],
        groups: Object.fromEntries(names.map((group, index) => [group, found[index + 1]])),
      };
    }
    return result;
  }
}

for (const name of COMPONENTS) {
  Object.defineProperty(URLPattern.prototype, name, {
    get() {
      return state(this)[name].pattern;
    },
    configurable: true,
  });
}
expose({ URLPattern });
