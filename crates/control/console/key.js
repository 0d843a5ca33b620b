// Where the API key is kept: for this tab, or on request for this browser. It is never in a cookie or an address.

const NAME = 'surefoot.key';

/** The key also lives here, for a browser that refuses storage. */
let key = recall(NAME, 'sessionStorage') ?? recall(NAME, 'localStorage');

/** @type {(name: string, area: 'localStorage' | 'sessionStorage') => string | null} */
export function recall(name, area) {
  try {
    return window[area].getItem(name);
  } catch {
    return null;
  }
}

/** @type {(name: string, area: 'localStorage' | 'sessionStorage', value: string | null) => void} */
export function remember(name, area, value) {
  try {
    if (value === null) window[area].removeItem(name);
    else window[area].setItem(name, value);
  } catch {
    // It is then forgotten with the page.
  }
}

export const currentKey = () => key;

/** @param {string | null} next */
export function keepKey(next, isLasting = false) {
  key = next;
  remember(NAME, 'sessionStorage', next);
  remember(NAME, 'localStorage', isLasting ? next : null);
}
