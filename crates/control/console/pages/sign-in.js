// Asks for an API key.
import { call, hasStatus } from '../api.js';
import { keepKey } from '../key.js';
import { field, form, input } from '../parts/form.js';
import { h } from '../report/web/dom.js';

const REFUSED = 'The server does not know that key.';

/** @type {(signedIn: () => void, reason?: string) => HTMLElement} */
export function signInView(signedIn, reason) {
  const [secret, lasting] = [
    input({ type: 'password', required: '', autocomplete: 'current-password' }),
    input({ type: 'checkbox' }),
  ];
  const fields = [
    // A password manager files the key under this name.
    input({ hidden: '', autocomplete: 'username', value: 'API key' }),
    field('API key', secret, 'The server printed an admin key when it first started.'),
    h('label.check', {}, lasting, 'Stay signed in on this browser'),
  ];
  async function submit() {
    const key = secret.value.trim();
    // No header could carry any other.
    if (!/^[!-~]+$/.test(key)) throw new Error(REFUSED);
    await call('GET', ['me'], { key }).catch((error) => {
      throw hasStatus(error, 401) ? new Error(REFUSED) : error;
    });
    keepKey(key, lasting.checked);
    signedIn();
  }
  const box = h(
    'div.card',
    {},
    h('img', { src: 'console/icon.svg', alt: '', width: 36, height: 36 }),
    h('h1', {}, 'Sign in to Surefoot'),
    reason && h('p.complaint', { role: 'alert' }, reason),
    form(fields, 'Sign in', submit),
  );
  return h('main.sign-in', {}, box);
}
