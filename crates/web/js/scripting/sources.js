// The text of the scripts that this realm has been given, for explaining an error from its position.

/** Inline scripts share their document's address. */
const MAX_FOR_ONE_ADDRESS = 32;
/** The text of a script this long is kept by the engine, for all realms. */
const LARGE = 4096;
const LEGACY_STATIC = /^(\.(\$[1-9_]|last(Match|Paren)|(left|right)Context|input)\b|\[["']\$)/;

/** @type {Map<string, string[]>} */
const sources = new Map();
let keepsLastMatch = false;

/** @param {string} source */
function readsLastMatch(source) {
  for (let at = source.indexOf('RegExp'); at >= 0; at = source.indexOf('RegExp', at + 1)) {
    if (LEGACY_STATIC.test(source.slice(at + 6, at + 20))) return true;
  }
  return false;
}

/**
 * Call this before a script runs.
 * @param {string} source
 * @param {string} url
 */
function noteSource(source, url) {
  if (source.length < LARGE) sources.set(url, [source, ...(sources.get(url) ?? [])].slice(0, MAX_FOR_ONE_ADDRESS));
  // Remembering each match slows every regular expression, so only a realm that may ask pays for it.
  if (!keepsLastMatch && (keepsLastMatch = readsLastMatch(source))) require('../core/last-match.js');
}

/** @param {string} url */
const sourcesAt = (url) => [...native.largeSources(url), ...(sources.get(url) ?? [])];

module.exports = { noteSource, sourcesAt };
