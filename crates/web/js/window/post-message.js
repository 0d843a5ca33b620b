// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
const { domError } = require('../core/idl.js');
const { queueTask, warn } = require('../core/loop.js');
const { fire } = require('../events/event-target.js');

/**
 * @param {Realm} source
 * @param {InstanceType<typeof import('../browsing/navigable.js').Navigable>} target
 * @param {any} message
 * @param {any} options
 * @param {any[] | undefined} transfer
 */
function post(source, target, message, options, transfer) {
  const given = typeof options === 'object' || options === undefined ? options : { targetOrigin: options, transfer };
  const wanted = `${given?.targetOrigin ?? '/'}`;
  const origin = wanted === '*' ? wanted : wanted === '/' ? source.origin : native.urlParts(wanted)?.origin;
  if (!origin)
    throw domError(
      'SyntaxError',
      `Failed to execute 'postMessage' on 'Window': Invalid target origin '${wanted}' in a call to 'postMessage'.`,
    );
  const record = require('../messaging/clone.js').serialize(message, given?.transfer ?? []);
  if (!target.destroyed) target.realm.require('window/post-message.js').receive(source, origin, record);
}

/**
 * @param {Realm} source
 * @param {string} wantedOrigin
 * @param {any} record
 */
function receive({ origin, navigable }, wantedOrigin, record) {
  queueTask(() => {
    if (wantedOrigin !== '*' && wantedOrigin !== realm.origin) {
      return warn(`A message for ${wantedOrigin} was dropped: the window that it was posted to is at ${realm.origin}.`);
    }
    const { value: data, ports } = require('../messaging/clone.js').deserialize(record);
    const source = require('./proxy.js').windowOf(navigable);
    fire(realm.global, 'message', { data, origin, source, ports: Object.freeze(ports) }, 'MessageEvent');
  });
}

module.exports = { post, receive };
