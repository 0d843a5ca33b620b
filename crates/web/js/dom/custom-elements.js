// Constructing and upgrading custom elements, and their reactions:
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-core-concepts
const { builtin, domError, illegal, slot } = require('../core/idl.js');
const { invoke } = require('../core/loop.js');
const { enableReactions } = require('./reactions.js');

/**
 * @typedef {object} Definition
 * @property {string} name
 * @property {string} localName
 * @property {new () => any} Class
 * @property {Set<string>} observedAttributes
 * @property {Record<string, Function | undefined>} callbacks
 * @property {boolean} formAssociated
 * @property {boolean} disableInternals
 * @property {boolean} disableShadow
 * @property {(DomNode | null)[]} constructionStack Null marks an element whose constructor has called `super`.
 */

/**
 * @typedef {object} CustomState
 * @property {'undefined' | 'failed' | 'custom'} status It is `failed` while the constructor runs.
 * @property {Definition | null} definition
 * @property {(() => void)[]} reactions
 */

/** @type {Slot<CustomState>} */
const state = slot('CustomElement');

/** @type {Map<string, Definition>} */
const byName = new Map();
/** @type {Map<Function, Definition>} */
const byClass = new Map();

/** @param {DomNode} element */
const stateOf = (element) =>
  state.peek(element) ?? state.set(element, { status: 'undefined', definition: null, reactions: [] });

/** @param {DomNode} element */
const definitionOf = (element) => state.peek(element)?.definition ?? null;

/** @param {Definition} definition */
function addDefinition(definition) {
  byName.set(definition.name, definition);
  byClass.set(definition.Class, definition);
  enableReactions(enqueueReactions);
  native.defineCustomName(definition.name);
  upgradeAll(native.upgradeCandidates(realm.document, definition.name));
}

/**
 * https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
 * @param {Function} newTarget
 */
function constructElement(newTarget) {
  const definition = byClass.get(newTarget) ?? illegal();
  const { name, localName, constructionStack } = definition;
  const isAutonomous = name === localName;
  const Base = isAutonomous ? builtin('HTMLElement') : require('../html/interfaces.js').interfaceFor(localName);
  if (!isAutonomous && !(newTarget.prototype instanceof Base)) illegal();
  if (constructionStack.length === 0) {
    const element = native.createCustomElement(realm.document, localName, isAutonomous ? null : name);
    state.set(element, { status: 'custom', definition, reactions: [] });
    if (definition.formAssociated) native.setState(element, 'form-associated', true);
    return Object.setPrototypeOf(element, newTarget.prototype);
  }
  const [element] = constructionStack.splice(-1, 1, null);
  if (!element) throw new TypeError('This instance is already constructed');
  return Object.setPrototypeOf(element, newTarget.prototype);
}

/**
 * What `createElement` gives for the name of an autonomous custom element; nothing for any other name.
 * https://dom.spec.whatwg.org/#concept-create-element
 * @param {string} name
 */
function constructNamed(name) {
  const definition = byName.get(name);
  if (definition?.localName !== name) return undefined;
  /** @type {DomNode | undefined} */
  let element;
  const beingUpgraded = definition.constructionStack.splice(0);
  invoke(() => (element = checkConstructed(new definition.Class(), name)), undefined);
  definition.constructionStack.push(...beingUpgraded);
  if (element) return element;
  const failed = native.createCustomElement(realm.document, name, null);
  state.set(failed, { status: 'failed', definition: null, reactions: [] });
  native.setState(failed, 'defined', false);
  return Object.setPrototypeOf(failed, builtin('HTMLUnknownElement').prototype);
}

/**
 * @param {DomNode} element
 * @param {string} name
 */
function checkConstructed(element, name) {
  const prefix = "Failed to execute 'createElement' on 'Document': The result must";
  if (!native.isNode(element)) throw new TypeError(`${prefix} implement HTMLElement interface`);
  // The page's class may have members of the same names.
  const read = (/** @type {string} */ member) => Reflect.get(builtin('Element').prototype, member, element);
  const broken =
    (native.attributeCount(element) > 0 && 'not have attributes') ||
    (read('firstChild') && 'not have children') ||
    (read('parentNode') && 'not have a parent') ||
    (read('ownerDocument') !== realm.document && 'be in the same document') ||
    (read('localName') !== name && 'have the same localName');
  if (broken) throw domError('NotSupportedError', `${prefix} ${broken}`);
  return element;
}

/**
 * https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element
 * @param {DomNode} element
 * @param {Definition} definition
 */
function upgrade(element, definition) {
  const custom = stateOf(element);
  if (custom.status !== 'undefined') return;
  custom.status = 'failed';
  custom.definition = definition;
  if (definition.observedAttributes.size > 0 && element.hasAttributes()) {
    for (const { localName, value, namespaceURI } of element.attributes) {
      enqueueCallback(element, 'attributeChanged', [localName, null, value, namespaceURI]);
    }
  }
  if (element.isConnected) enqueueCallback(element, 'connected', []);
  if (definition.formAssociated) native.setState(element, 'form-associated', true);

  definition.constructionStack.push(element);
  invoke(() => {
    if (new definition.Class() !== element) {
      throw new TypeError('custom element constructors must call super() first and must not return a different object');
    }
    custom.status = 'custom';
    native.markCustom(element);
  }, undefined);
  definition.constructionStack.pop();

  if (custom.status === 'failed') Object.assign(custom, { definition: null, reactions: [] });
  else if (definition.formAssociated) followForm(element);
}

/** @param {DomNode} element */
const followForm = (element) => require('../forms/custom-control.js').followForm(element);

/**
 * Returns whether there was a definition: https://html.spec.whatwg.org/multipage/custom-elements.html#concept-try-upgrade
 * @param {DomNode} element
 */
function enqueueUpgrade(element) {
  const definition = byName.get(native.awaitedDefinition(element) ?? '');
  if (definition?.localName !== element.localName || element.ownerDocument !== realm.document) return false;
  stateOf(element).reactions.push(() => upgrade(element, definition));
  return true;
}

/**
 * @param {DomNode} element
 * @param {string} kind
 * @param {any[]} details
 */
function enqueueCallback(element, kind, details) {
  const { definition, reactions } = state(element);
  const callback = definition.callbacks[kind];
  if (!callback || (kind === 'attributeChanged' && !definition.observedAttributes.has(details[0]))) return;
  reactions.push(() => invoke(callback, element, ...details));
}

/** @param {DomNode} element */
function enqueueMove(element) {
  const kinds = definitionOf(element).callbacks.connectedMove ? ['connectedMove'] : ['disconnected', 'connected'];
  for (const kind of kinds) enqueueCallback(element, kind, []);
}

/** @param {import('./reactions.js').Effect[]} effects */
function enqueueReactions(effects) {
  /** @type {DomNode[]} */
  const elements = [];
  for (const [kind, element, ...details] of effects) {
    const custom = state.peek(element);
    if (custom?.status === 'custom') {
      if (custom.definition.formAssociated && movesControl(kind, details[0])) {
        custom.reactions.push(() => followForm(element));
      }
      if (kind === 'moved') enqueueMove(element);
      else enqueueCallback(element, kind, kind === 'adopted' ? [details[0], element.ownerDocument] : details);
      elements.push(element);
    } else if ((kind === 'created' || kind === 'connected') && enqueueUpgrade(element)) {
      elements.push(element);
    }
  }
  return () => elements.forEach(runReactions);
}

/**
 * Whether an effect can change a control's form owner or disable it.
 * @param {string} kind
 * @param {string} attribute
 */
const movesControl = (kind, attribute) =>
  kind === 'attributeChanged' ? attribute === 'form' || attribute === 'disabled' : /connected|moved/.test(kind);

/** @param {DomNode} element */
function runReactions(element) {
  const custom = state(element);
  while (custom.reactions.length > 0) custom.reactions.shift()();
}

/** @param {DomNode[]} candidates */
function upgradeAll(candidates) {
  candidates.filter(enqueueUpgrade).forEach(runReactions);
}

module.exports = { addDefinition, byClass, byName, constructElement, constructNamed, definitionOf, upgradeAll };
