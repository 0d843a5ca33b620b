// QuickJS allows a pattern 254 groups. One with more becomes several that match alike and each capture a share.
const MOST_GROUPS = 254;
/** An escape, a character class, or the opening of a group that captures. */
const TOKEN = /\\[^]|\[(?:\\[^]|[^\]\\])*\]|\((?:\?<(?![=!])[^>]*>|(?!\?))/g;

/**
 * The pattern once for each share of its groups, or null if it refers back to one.
 * @param {string} source
 */
function shares(source) {
  const tokens = source.match(TOKEN) ?? [];
  if (tokens.some((token) => /^\\[1-9k]/.test(token))) return null;
  const count = tokens.filter((token) => token[0] === '(').length;
  return Array.from({ length: Math.ceil(count / MOST_GROUPS) }, (_, share) => {
    let group = 0;
    return source.replace(TOKEN, (token) =>
      token[0] !== '(' || Math.floor(group++ / MOST_GROUPS) === share ? token : '(?:',
    );
  });
}

/**
 * @param {any} whole A match or its `indices`, which takes the groups of `part`.
 * @param {any} part
 */
function append(whole, part) {
  whole.push(...part.slice(1));
  if (part.groups) whole.groups = Object.assign(whole.groups ?? Object.create(null), part.groups);
}

/**
 * @param {string} source
 * @param {string} flags
 * @returns {RegExp | null}
 */
function compileInShares(source, flags) {
  const sources = shares(source);
  if (!sources || sources.length < 2) return null;
  const first = new RegExp(sources[0], flags);
  const others = sources.slice(1).map((each) => new RegExp(each, `${flags.replace(/[gy]/g, '')}y`));
  const { exec } = {
    exec(/** @type {string} */ text) {
      const match = RegExp.prototype.exec.call(first, text);
      if (!match) return null;
      for (const other of others) {
        other.lastIndex = match.index;
        const part = other.exec(match.input);
        append(match, part);
        if (match.indices) append(match.indices, part?.indices);
      }
      return match;
    },
  };
  return Object.defineProperties(first, { source: { value: source }, exec: { value: exec, writable: true } });
}

module.exports = { compileInShares };
