// https://notifications.spec.whatwg.org/. Permission is never given, so each one fails to show.
const { expose, slot } = require('../core/idl.js');
const { invoke, queueTask } = require('../core/loop.js');
const { EventTarget, fire } = require('../events/event-target.js');
const { eventHandlers } = require('../events/handlers.js');
const { noteRefusal, stateOf } = require('./permissions.js');

/** @type {Record<string, any>} */
const DEFAULTS = {
  dir: 'auto',
  lang: '',
  body: '',
  tag: '',
  icon: '',
  badge: '',
  data: null,
  silent: null,
  renotify: false,
  requireInteraction: false,
};
const state = slot('Notification');

class Notification extends EventTarget {
  /**
   * @param {string} title
   * @param {object} [options]
   */
  constructor(title, options = undefined) {
    super();
    state.set(this, { ...options, title: `${title}` });
    queueTask(() => fire(this, 'error'));
  }

  static get permission() {
    return stateOf('notifications').replace('prompt', 'default');
  }

  /** @param {Function} [callback] */
  static async requestPermission(callback = undefined) {
    noteRefusal('notifications');
    if (callback) queueTask(() => invoke(callback, undefined, 'denied'));
    return 'denied';
  }

  /** One that was never shown has nothing to close. */
  close() {}
}

for (const name of ['title', ...Object.keys(DEFAULTS)]) {
  Object.defineProperty(Notification.prototype, name, {
    get() {
      return state(this)[name] ?? DEFAULTS[name];
    },
    configurable: true,
  });
}
eventHandlers(Notification, ['click', 'show', 'error', 'close']);
expose({ Notification });
