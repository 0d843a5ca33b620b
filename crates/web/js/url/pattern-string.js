// Turns one component's pattern into a regular expression: https://urlpattern.spec.whatwg.org/#pattern-strings
const TOKEN =
  /\\(?<escaped>.)|:(?<name>[\p{ID_Start}$_][\p{ID_Continue}$]*)|\((?<regexp>(?:\\.|[^()\\]|\(\?(?:\\.|[^()\\])*\))+)\)|(?<sign>[{}*+?])|(?<char>[^\\(])/suy;

/** @typedef {{ type: string, value: string, index: number }} Token */

/**
 * https://urlpattern.spec.whatwg.org/#tokenize
 * @param {string} pattern
 * @returns {Token[]} A sign's type is itself.
 */
function tokenize(pattern) {
  const tokens = [];
  for (let index = (TOKEN.lastIndex = 0); index < pattern.length; index = TOKEN.lastIndex) {
    const found = Object.entries(TOKEN.exec(pattern)?.groups ?? {}).find(([, text]) => text !== undefined);
    if (!found) throw new TypeError(`Failed to construct 'URLPattern': Invalid pattern '${pattern}'.`);
    tokens.push({ type: found[0] === 'sign' ? found[1] : found[0], value: found[1], index });
  }
  return tokens;
}

/**
 * https://urlpattern.spec.whatwg.org/#generate-a-regular-expression-and-name-list
 * @param {{ prefix: string, body: string, suffix: string, modifier: string }} group
 */
function groupSource({ prefix, body, suffix, modifier }) {
  const repeats = modifier === '*' || modifier === '+';
  if (!prefix && !suffix) return repeats ? `((?:${body})${modifier})` : `(${body})${modifier}`;
  if (!repeats) return `(?:${prefix}(${body})${suffix})${modifier}`;
  return `(?:${prefix}((?:${body})(?:${suffix}${prefix}(?:${body}))*)${suffix})${modifier === '*' ? '?' : ''}`;
}

/**
 * https://urlpattern.spec.whatwg.org/#parse-a-pattern-string
 * @param {string} pattern
 * @param {{ delimiter: string, encode(text: string): string, ignoreCase: boolean }} options
 */
function compile(pattern, { delimiter, encode, ignoreCase }) {
  const tokens = tokenize(pattern);
  const take = (/** @type {string[]} */ ...types) => (types.includes(tokens[0]?.type) ? tokens.shift().value : '');
  const fixed = (/** @type {string} */ text) => RegExp.escape(encode(text));
  const takeText = () => {
    let text = '';
    for (let next; (next = take('char', 'escaped'));) text += next;
    return text;
  };
  /** @type {string[]} */
  const names = [];
  let unnamed = 0;
  let hasRegExpGroups = false;
  const takeBody = () => {
    const [name, regexp] = [take('name'), take('regexp')];
    const body = regexp || (name ? (delimiter ? `[^\\${delimiter}]+?` : '.+?') : take('*') && '.*');
    hasRegExpGroups ||= regexp !== '' && regexp !== '.*';
    if (body) names.push(name || `${unnamed++}`);
    return body;
  };

  let source = '';
  while (tokens.length > 0) {
    const text = takeText();
    const body = takeBody();
    const prefix = body && delimiter === '/' && text.endsWith('/') ? '/' : '';
    source += fixed(text.slice(0, text.length - prefix.length));
    if (body) {
      source += groupSource({ prefix: fixed(prefix), body, suffix: '', modifier: take('*', '+', '?') });
    } else if (tokens.length > 0) {
      const [opened, before, inner, after, closed] = [
        take('{'),
        fixed(takeText()),
        takeBody(),
        fixed(takeText()),
        take('}'),
      ];
      if (!opened || !closed) throw new TypeError(`Failed to construct 'URLPattern': Invalid pattern '${pattern}'.`);
      const modifier = take('*', '+', '?');
      source += inner
        ? groupSource({ prefix: before, body: inner, suffix: after, modifier })
        : `(?:${before})${modifier}`;
    }
  }
  if (new Set(names).size < names.length)
    throw new TypeError(`Failed to construct 'URLPattern': A name is repeated in '${pattern}'.`);
  return { pattern, names, hasRegExpGroups, regexp: new RegExp(`^${source}$`, ignoreCase ? 'ui' : 'u') };
}

/**
 * Divides a whole pattern among the components: https://urlpattern.spec.whatwg.org/#constructor-string-parsing
 * @param {string} pattern
 */
function split(pattern) {
  // The same text, with everything that cannot separate components blanked out.
  const tokens = tokenize(pattern);
  let depth = 0;
  const outline = tokens.map(({ type, value, index }, position) => {
    const length = (tokens[position + 1]?.index ?? pattern.length) - index;
    depth += Number(type === '{') - Number(type === '}');
    const isSearch = type === '?' && !['name', 'regexp', '}', '*'].includes(tokens[position - 1]?.type);
    return (depth === 0 && (type === 'char' || type === 'escaped' || isSearch) ? value : '').padStart(length, '\0');
  });
  const FORM =
    /^(?:(?<protocol>[^:/?#]*):(?:\/\/(?:(?<username>[^:@/?#]*)(?::(?<password>[^@/?#]*))?@)?(?<hostname>\[.*?\]|[^:/?#]*)(?::(?<port>[^/?#]*))?)?)?(?<pathname>[^?#]+)?(?:\?(?<search>[^#]*))?(?:#(?<hash>.*))?$/ds;
  const spans = Object.entries(FORM.exec(outline.join('')).indices.groups).filter(([, span]) => span);
  const parts = Object.fromEntries(
    spans.map(([name, span]) => [name, pattern.slice(...span).replace(/(?<!\\)\\$/, '')]),
  );
  if (parts.hostname !== undefined) parts.port ??= '';
  if (parts.hash !== undefined && (parts.hostname ?? parts.pathname) !== undefined) parts.search ??= '';
  if (parts.hostname !== undefined && parts.search !== undefined) parts.pathname ??= '/';
  return parts;
}

module.exports = { compile, split };
