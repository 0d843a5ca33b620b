// Starts the console: asks for a key if there is none, and then shows the shell.
import { access, get, hasStatus } from './api.js';
import { currentKey, keepKey, recall } from './key.js';
import { signInView } from './pages/sign-in.js';
import { failure, loading } from './parts/states.js';
import { fill } from './report/web/dom.js';
import { THEME, showShell } from './shell.js';

let session = new AbortController();

/** @param {string} [reason] Why the last key no longer serves. */
function askForKey(reason) {
  session.abort();
  keepKey(null);
  document.title = 'Sign in · Surefoot';
  fill(document.body, signInView(start, reason))
    .querySelector(/** @type {'input'} */ ('[type=password]'))
    ?.focus();
}

async function start() {
  if (!currentKey()) return askForKey();
  fill(document.body, loading());
  session = new AbortController();
  try {
    showShell(await get(['me']), session.signal, askForKey);
  } catch (error) {
    if (!hasStatus(error, 401)) fill(document.body, failure('The console could not start', error, start));
  }
}

const theme = recall(THEME, 'localStorage');
if (theme) document.documentElement.dataset.theme = theme;
access.addEventListener('refused', () => {
  if (currentKey()) askForKey('The server no longer accepts your key.');
});
start();
