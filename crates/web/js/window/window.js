// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
const { domError, partial, replaceable } = require('../core/idl.js');

const { global, navigable } = realm;

/** @param {InstanceType<typeof import('../browsing/navigable.js').Navigable> | null} other */
const windowOf = (other) => (other === navigable ? global : other && require('./proxy.js').windowOf(other));

/**
 * @param {string} kind
 * @param {any} message
 * @param {any} [text]
 */
function ask(kind, message, text = '') {
  if (realm.discarded || realm.unloading || navigable.sandboxes('allow-modals')) return { accepted: false, text: null };
  return native.dialog(kind, `${message}`, `${text}`);
}

partial(
  'Window',
  replaceable({
    self: () => global,
    frames: () => global,
    parent: () => (realm.discarded ? null : windowOf(navigable.parent ?? navigable)),
    length: () => navigable.children.length,
    origin: () => realm.origin,
    event: () => realm.currentEvent,
    navigator: () => require('./navigator.js').navigator,
    clientInformation: () => require('./navigator.js').navigator,
    history: () => require('./history.js').history,
    performance: () => require('./performance.js').performance,
  }),
);

partial('Window', {
  status: '',
  crossOriginIsolated: false,

  get name() {
    return navigable.name;
  },
  set name(name) {
    navigable.name = `${name}`;
  },
  get closed() {
    return navigable.destroyed || navigable.closing === true;
  },
  get opener() {
    return navigable.opener?.destroyed ? null : windowOf(navigable.opener);
  },
  set opener(value) {
    if (value === null) navigable.opener = null;
    else Object.defineProperty(global, 'opener', { value, writable: true, enumerable: true, configurable: true });
  },
  get frameElement() {
    return navigable.parent && require('./proxy.js').isSameOrigin(navigable.parent) ? navigable.container : null;
  },
  get isSecureContext() {
    return require('../core/secure-context.js').isSecure();
  },

  alert(message = '') {
    ask('alert', message);
  },
  confirm(message = '') {
    return ask('confirm', message).accepted;
  },
  prompt(message = '', text = '') {
    const answer = ask('prompt', message, text);
    return answer.accepted ? (answer.text ?? `${text}`) : null;
  },
  print() {
    for (const type of ['beforeprint', 'afterprint']) require('../events/event-target.js').fire(global, type);
  },

  /** https://html.spec.whatwg.org/multipage/nav-history-apis.html#window-open-steps */
  open(address = '', target = '_blank', features = '') {
    if (realm.discarded) return null;
    const url = `${address}` === '' ? '' : require('../url/parse.js').resolveIn(`${address}`);
    if (url === null)
      throw domError(
        'SyntaxError',
        `Failed to execute 'open' on 'Window': Unable to open a window with invalid URL '${address}'.`,
      );
    const noopener = /\bno(opener|referrer)\b(?!\s*=\s*(0|no|false))/i.test(`${features}`);
    const { choose, navigation } = require('../browsing/navigate.js');
    const chosen = choose(navigable, `${target}` || '_blank', noopener);
    if (chosen && url && !(chosen.initial && url === 'about:blank'))
      navigation.navigate(chosen, { url, source: realm });
    return chosen && !noopener ? windowOf(chosen) : null;
  },
  close() {
    require('./proxy.js').closeWindow(navigable);
  },
  stop() {
    navigable.cancelNavigation();
    require('../core/loader.js').abortAll();
  },
  /** A headless window has no place on a screen, and every tab counts as focused. */
  focus() {},
  blur() {},
  moveTo() {},
  moveBy() {},
  resizeTo() {},
  resizeBy() {},

  /**
   * @param {any} message
   * @param {any} [options]
   * @param {any[]} [transfer]
   */
  postMessage(message, options = undefined, transfer = undefined) {
    const caller = native.entryObject()?.[agent.realmKey];
    require('./post-message.js').post(caller?.document ? caller : realm, navigable, message, options, transfer);
  },
});
