// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api
const { builtin, domError, expose, globals, illegal } = require('../core/idl.js');
const { addDefinition, byClass, byName, upgradeAll } = require('./custom-elements.js');

const LIFECYCLE = ['connected', 'disconnected', 'connectedMove', 'adopted', 'attributeChanged'];

/** @type {Map<string, { promise: Promise<Function>, resolve: (Class: Function) => void }>} */
const awaited = new Map();
let isDefining = false;

class CustomElementRegistry {
  constructor() {
    illegal();
  }

  /**
   * @param {string} name
   * @param {any} Class
   * @param {{ extends?: string }} [options]
   */
  define(name, Class, options = undefined) {
    name = `${name}`;
    if (typeof Class !== 'function' || !Class.prototype) throw new TypeError('The callback is not a constructor.');
    if (!native.isCustomElementName(name)) throw invalidName(name);
    if (byName.has(name)) throw refusal(`the name "${name}" has already been used with this registry`);
    if (byClass.has(Class)) throw refusal('this constructor has already been used with this registry');
    const localName = options?.extends === undefined ? name : extendable(`${options.extends}`);
    if (isDefining) throw refusal('this registry is already defining an element');
    let traits;
    try {
      isDefining = true;
      traits = readTraits(Class);
    } finally {
      isDefining = false;
    }
    addDefinition({ name, localName, Class, constructionStack: [], ...traits });
    awaited.get(name)?.resolve(Class);
    awaited.delete(name);
  }

  /** @param {string} name */
  get(name) {
    return byName.get(`${name}`)?.Class;
  }

  /** @param {Function} Class */
  getName(Class) {
    return byClass.get(Class)?.name ?? null;
  }

  /** @param {string} name */
  whenDefined(name) {
    name = `${name}`;
    if (!native.isCustomElementName(name)) return Promise.reject(invalidName(name));
    if (byName.has(name)) return Promise.resolve(byName.get(name).Class);
    if (!awaited.has(name)) awaited.set(name, Promise.withResolvers());
    return awaited.get(name).promise;
  }

  /** @param {DomNode} root */
  upgrade(root) {
    upgradeAll(native.upgradeCandidates(root, null));
  }
}

/** @param {string} name */
const invalidName = (name) => domError('SyntaxError', `"${name}" is not a valid custom element name`);

/** @param {string} reason */
const refusal = (reason) => domError('NotSupportedError', reason);

/** @param {string} localName */
function extendable(localName) {
  const isUnknown = require('../html/interfaces.js').interfaceFor(localName) === builtin('HTMLUnknownElement');
  if (isUnknown || native.isCustomElementName(localName)) throw refusal(`"${localName}" is not a built-in element`);
  return localName;
}

/**
 * Reads the class in the order that the specification gives, since its getters may have effects.
 * @param {any} Class
 */
function readTraits(Class) {
  /** @type {Record<string, Function | undefined>} */
  const callbacks = {};
  for (const kind of LIFECYCLE) {
    const callback = Class.prototype[`${kind}Callback`];
    if (callback !== undefined && typeof callback !== 'function')
      throw new TypeError(`${kind}Callback is not a function.`);
    callbacks[kind] = callback;
  }
  const observed = callbacks.attributeChanged && Class.observedAttributes;
  const disabled = Array.from(Class.disabledFeatures ?? [], String);
  return {
    callbacks,
    observedAttributes: new Set(Array.from(observed ?? [], String)),
    disableInternals: disabled.includes('internals'),
    disableShadow: disabled.includes('shadow'),
    formAssociated: Boolean(Class.formAssociated),
  };
}

const customElements = Object.create(CustomElementRegistry.prototype);

expose({ CustomElementRegistry });
globals({ customElements });
