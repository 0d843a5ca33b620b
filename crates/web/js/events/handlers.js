// https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes
const { slot } = require('../core/idl.js');
const { reportException } = require('../core/loop.js');
const { listen, targetOf } = require('./event-target.js');
const { cancel, state: eventState } = require('./event.js');
const { BODY_FORWARDS, GLOBAL_EVENTS } = require('./handler-names.js');

/** @typedef {{ value: any, source?: { text: string, element: DomNode | null }, remove: () => void }} Handler */

/** @type {Slot<Record<string, Handler | undefined>>} */
const handlersOf = slot('EventHandlers');
/** @type {Map<string, PropertyDescriptor>} */
const accessors = new Map();

/**
 * `<body onload>` is the window's handler.
 * @param {any} target
 * @param {string} type
 */
function holderOf(target, type) {
  const forwards = native.isNode(target) && BODY_FORWARDS.has(type) && ['body', 'frameset'].includes(target.localName);
  return forwards
    ? agent.realmOf(target).document === target.ownerDocument
      ? agent.realmOf(target).global
      : {}
    : target;
}

/**
 * @param {any} target
 * @param {string} type
 * @param {any} value
 * @param {Handler['source']} [source]
 */
function setHandler(target, type, value, source) {
  const handlers = handlersOf.peek(target) ?? handlersOf.set(target, Object.create(null));
  if (value === null && !source) {
    handlers[type]?.remove();
    handlers[type] = undefined;
    return;
  }
  handlers[type] ??= { value, remove: listen(target, type, (event) => runHandler(target, type, event)) };
  handlers[type].value = value;
  handlers[type].source = source;
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler
 * @param {any} target
 * @param {string} type
 */
function getHandler(target, type) {
  const handler = handlersOf.peek(target)?.[type];
  if (handler?.source) {
    const { text, element } = handler.source;
    if (element && agent.realmOf(element).document !== element.ownerDocument) return null;
    handler.source = undefined;
    if (realm.policies && !require('../security/csp.js').allowsHandler(text)) return null;
    const parameters = type === 'error' && !element ? 'event, source, lineno, colno, error' : 'event';
    const scopes = element ? [element.ownerDocument, element.form ?? {}, element] : [];
    const opening = scopes.map((_, i) => `with (this[${i}]) `).join('');
    try {
      const body = `(function () { ${opening}return function on${type}(${parameters}) {\n${text}\n}; })`;
      handler.value = native.evaluate(body, realm.document.URL).call(scopes);
    } catch (error) {
      reportException(error);
    }
  }
  return handler?.value ?? null;
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
 * @param {any} target
 * @param {string} type
 * @param {any} event
 */
function runHandler(target, type, event) {
  const callback = getHandler(target, type);
  if (typeof callback !== 'function') return;
  const { lineno, colno, message, filename, error } = eventState(event);
  if (type === 'error' && lineno !== undefined && target === realm.global) {
    if (native.invoke(callback, target, message, filename, lineno, colno, error) === true) cancel(event);
    return;
  }
  const result = native.invoke(callback, target, event);
  if (type === 'beforeunload' ? result != null : result === false) cancel(event);
}

/** @param {string} type */
function accessorFor(type) {
  if (!accessors.has(type)) {
    accessors.set(type, {
      get() {
        return getHandler(holderOf(targetOf(this), type), type);
      },
      set(value) {
        setHandler(
          holderOf(targetOf(this), type),
          type,
          typeof value === 'function' || typeof value === 'object' ? value : null,
        );
      },
      enumerable: true,
      configurable: true,
    });
  }
  return accessors.get(type);
}

/**
 * Members for `partial`: `onload` and so on.
 * @param {string[]} types
 */
function handlerMembers(types, holder = {}) {
  for (const type of types) Object.defineProperty(holder, `on${type}`, accessorFor(type));
  return holder;
}

/** @type {(Interface: { prototype: any }, types: string[]) => void} */
const eventHandlers = (Interface, types) => void handlerMembers(types, Interface.prototype);

/**
 * An `on…` content attribute was set or removed.
 * @param {DomNode} element
 * @param {string} name
 * @param {string | null} text
 */
function attributeChanged(element, name, text) {
  const type = name.slice(2);
  const holder = holderOf(element, type);
  if (holder === element && !GLOBAL_EVENTS.includes(type) && type !== 'focusin' && type !== 'focusout') return;
  setHandler(holder, type, null, text === null ? undefined : { text, element: holder === element ? element : null });
}

module.exports = { attributeChanged, eventHandlers, handlerMembers };
