// The parts of Content Security Policy that decide whether an app works: which scripts run, and where they may connect.
// https://w3c.github.io/webappsec-csp/
const { queueTask } = require('../core/loop.js');
const { hashMatches } = require('./integrity.js');

/** @typedef {Map<string, string[]>} Policy The sources of each directive. */

/** @type {Record<string, string>} */
const DEFAULT_PORTS = { 'http:': '80', 'https:': '443', 'ws:': '80', 'wss:': '443' };
/** @type {Record<string, string[]>} What each scheme in a source also allows. */
const UPGRADES = { 'http:': ['https:'], 'ws:': ['wss:', 'http:', 'https:'], 'wss:': ['https:'] };

/**
 * @param {string} text Policies, separated by commas.
 * @returns {Policy[]}
 */
function parsePolicies(text) {
  const directivesOf = (/** @type {string} */ policy) =>
    policy.split(';').map((directive) => directive.trim().split(/\s+/));
  // Reversed, so that the first of two equal directives wins.
  return text.split(',').map(
    (policy) =>
      new Map(
        directivesOf(policy)
          .reverse()
          .map(([name, ...sources]) => [name.toLowerCase(), sources]),
      ),
  );
}

/** @type {(wanted: string, scheme: string) => boolean} */
const schemeMatches = (wanted, scheme) => wanted === scheme || (UPGRADES[wanted]?.includes(scheme) ?? false);

/**
 * https://w3c.github.io/webappsec-csp/#match-url-to-source-expression
 * @param {string} url
 * @param {string} source
 * @param {string} origin What `'self'` stands for.
 */
function urlMatches(url, source, origin) {
  const { protocol, host, hostname, port, pathname } = native.urlParts(url) ?? {};
  const self = native.urlParts(origin);
  if (source === '*') return protocol in DEFAULT_PORTS;
  if (source.toLowerCase() === "'self'") return protocol in DEFAULT_PORTS && host === self?.host;
  if (/^[a-z][\w+.-]*:$/i.test(source)) return schemeMatches(source.toLowerCase(), protocol);
  const [, scheme, name, wantedPort, path] =
    /^(?:([a-z][\w+.-]*:)\/\/)?([\w*.-]+)(?::(\d+|\*))?(\/.*)?$/i.exec(source) ?? [];
  if (!name || !(scheme ? schemeMatches(scheme.toLowerCase(), protocol) : protocol in DEFAULT_PORTS)) return false;
  const hostFits = name.startsWith('*')
    ? hostname.endsWith(name.slice(1).toLowerCase())
    : hostname === name.toLowerCase();
  const portFits = wantedPort === '*' || (wantedPort ?? DEFAULT_PORTS[protocol]) === (port || DEFAULT_PORTS[protocol]);
  return hostFits && portFits && (!path || (path.endsWith('/') ? pathname.startsWith(path) : pathname === path));
}

/**
 * Whether every policy of this document allows something. If one does not, says so on the console and with an event.
 * @param {string[]} directives The one that applies, then its fallbacks.
 * @param {string} blockedURI
 * @param {(sources: string[]) => boolean} allows
 */
function check(directives, blockedURI, allows) {
  const lists = realm.policies.map((/** @type {Policy} */ policy) =>
    policy.get(directives.find((name) => policy.has(name))),
  );
  const refusing = lists.find((/** @type {string[] | undefined} */ sources) => sources && !allows(sources));
  if (!refusing) return true;
  const [effectiveDirective] = directives;
  const text = `Refused ${blockedURI}: it violates the Content Security Policy directive "${effectiveDirective} ${refusing.join(' ')}".`;
  native.emit({ console: { level: 'error', text } });
  const init = {
    bubbles: true,
    composed: true,
    blockedURI,
    effectiveDirective,
    violatedDirective: effectiveDirective,
    documentURI: realm.document.URL,
  };
  queueTask(() =>
    require('../events/event-target.js').fire(
      realm.document,
      'securitypolicyviolation',
      init,
      'SecurityPolicyViolationEvent',
    ),
  );
  return false;
}

/** @type {(sources: string[], keyword: string) => boolean} */
const has = (sources, keyword) => sources.some((source) => source.toLowerCase() === `'${keyword}'`);

/** @param {string[]} sources A nonce or a hash switches `'unsafe-inline'` off. */
const allowsAllInline = (sources) =>
  has(sources, 'unsafe-inline') && !sources.some((source) => /^'(nonce-|sha\d+-|strict-dynamic)/i.test(source));

/** @type {(sources: string[], text: string) => boolean} */
const listsHashOf = (sources, text) => sources.some((source) => hashMatches(source.slice(1, -1), native.encode(text)));

/**
 * @param {DomNode} element
 * @param {string | null} url None for an inline script.
 * @param {boolean} parserInserted
 */
function allowsScript(element, url, parserInserted) {
  const nonce = element.nonce || element.getAttribute('nonce');
  return check(['script-src-elem', 'script-src', 'default-src'], url ?? 'inline', (sources) => {
    const dynamic = has(sources, 'strict-dynamic');
    if ((nonce && sources.includes(`'nonce-${nonce}'`)) || (dynamic && !parserInserted)) return true;
    if (!url) return allowsAllInline(sources) || listsHashOf(sources, element.textContent);
    const hashes = element.getAttribute('integrity')?.trim().split(/\s+/);
    if (hashes?.every((/** @type {string} */ hash) => sources.includes(`'${hash}'`))) return true;
    return !dynamic && sources.some((source) => urlMatches(url, source, realm.origin));
  });
}

/** @param {string} text */
function allowsHandler(text) {
  return check(
    ['script-src-attr', 'script-src', 'default-src'],
    'inline',
    (sources) => allowsAllInline(sources) || (has(sources, 'unsafe-hashes') && listsHashOf(sources, text)),
  );
}

/** @param {string} url */
function allowsConnection(url) {
  return check(['connect-src', 'default-src'], url, (sources) =>
    sources.some((source) => urlMatches(url, source, realm.origin)),
  );
}

/** @param {string} text */
function enforce(text) {
  realm.policies = [...(realm.policies ?? []), ...parsePolicies(text)];
}

module.exports = { allowsConnection, allowsHandler, allowsScript, enforce, parsePolicies, urlMatches };
