// The place on show is kept in the address, as in `#/runs/ID?step=3`, so that it can be sent on.

/** @typedef {Record<string, string | number | null | undefined>} Fields */

/** Those that have a value, as a query with its question mark. @param {Fields} fields */
export function queryOf(fields) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value || value === 0 ? [[name, `${value}`]] : []));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

/** @type {(path: string[], fields?: Fields) => string} */
export const href = (path, fields = {}) => `#/${path.map(encodeURIComponent).join('/')}${queryOf(fields)}`;

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export function currentAddress() {
  const [, path, query] = location.hash.match(/^#?([^?]*)(.*)$/) ?? [];
  return { path: path.split('/').filter(Boolean).map(decoded), query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Notes a change that the page has made itself, without a new entry in the history. @param {Fields} fields */
export const noteInAddress = (fields) => history.replaceState(null, '', href(currentAddress().path, fields));
