// A short text for any value, for the console and for error reports.
const MAX_DEPTH = 2;
const MAX_ITEMS = 20;

/**
 * @param {any} value
 * @param {number} depth
 * @returns {string}
 */
function describe(value, depth) {
  if (typeof value === 'string') return depth > 0 ? JSON.stringify(value) : value;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (native.isNode(value)) return `<${value.nodeName.toLowerCase()}>`;
  if (Error.isError(value) || value instanceof Error)
    return `${value.name}${value.message ? `: ${value.message}` : ''}`;
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  if (tag === 'Date' || tag === 'RegExp') return String(value);
  if (depth >= MAX_DEPTH || (tag !== 'Object' && tag !== 'Array')) return `[${tag}]`;
  const keys = Object.keys(value);
  const items = keys
    .slice(0, MAX_ITEMS)
    .map((key) => (tag === 'Array' ? '' : `${key}: `) + describe(value[key], depth + 1));
  if (keys.length > MAX_ITEMS) items.push('…');
  return tag === 'Array' ? `[${items.join(', ')}]` : `{${items.join(', ')}}`;
}

/** @param {any} value */
function inspect(value) {
  try {
    return describe(value, 0);
  } catch {
    return '[a value that cannot be printed]';
  }
}

module.exports = { inspect };
