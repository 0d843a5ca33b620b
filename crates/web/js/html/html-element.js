// https://html.spec.whatwg.org/multipage/dom.html#htmlelement
const { builtin, domError, expose, slot } = require('../core/idl.js');
const { boolean, converted, enumerated, keywordOf, reflect, string } = require('./reflect.js');

/** @type {Slot<{ inProgress: boolean }>} */
const clickState = slot('Click');

class HTMLElement extends builtin('Element') {
  // @ts-expect-error The element comes from the registry, not from `super`.
  constructor() {
    return require('../dom/custom-elements.js').constructElement(new.target);
  }

  get innerText() {
    return native.innerText(this);
  }

  set innerText(value) {
    this.replaceChildren(...renderedText(this, value));
  }

  get outerText() {
    return native.innerText(this);
  }

  set outerText(value) {
    if (!this.parentNode) throw domError('NoModificationAllowedError', 'The element has no parent.');
    const nodes = renderedText(this, value);
    this.replaceWith(...(nodes.length > 0 ? nodes : ['']));
  }

  get isContentEditable() {
    return inherited(this, 'contenteditable', EDITABLE) ?? this.ownerDocument.designMode === 'on';
  }

  get translate() {
    return inherited(this, 'translate', { '': true, yes: true, no: false }) ?? true;
  }

  set translate(value) {
    this.setAttribute('translate', value ? 'yes' : 'no');
  }

  get spellcheck() {
    return inherited(this, 'spellcheck', TRUE_OR_FALSE) ?? true;
  }

  set spellcheck(value) {
    this.setAttribute('spellcheck', `${Boolean(value)}`);
  }

  get writingSuggestions() {
    return `${inherited(this, 'writingsuggestions', TRUE_OR_FALSE) ?? true}`;
  }

  set writingSuggestions(value) {
    this.setAttribute('writingsuggestions', value);
  }

  click() {
    const click = clickState.peek(this) ?? clickState.set(this, { inProgress: false });
    if (click.inProgress || native.hasState(this, 'disabled')) return;
    click.inProgress = true;
    try {
      require('./activation.js').syntheticClick(this);
    } finally {
      click.inProgress = false;
    }
  }

  attachInternals() {
    return require('../forms/element-internals.js').attachInternals(this);
  }

  /** @param {{ source?: DomNode }} [options] */
  showPopover(options = undefined) {
    require('./popover.js').showPopover(this, { throws: true, source: options?.source });
  }

  hidePopover() {
    require('./popover.js').hidePopover(this, { throws: true });
  }

  /** @param {boolean | { force?: boolean, source?: DomNode }} [options] */
  togglePopover(options = undefined) {
    const { force, source } = typeof options === 'object' ? { ...options } : { force: options, source: undefined };
    const { hidePopover, showPopover } = require('./popover.js');
    if (force ?? !native.hasState(this, 'popover-open')) showPopover(this, { throws: true, source });
    else hidePopover(this, { throws: true });
    return native.hasState(this, 'popover-open');
  }
}

class HTMLUnknownElement extends HTMLElement {}

const TRUE_OR_FALSE = { '': true, true: true, false: false };
const EDITABLE = { ...TRUE_OR_FALSE, 'plaintext-only': true };

/**
 * The meaning of the nearest valid keyword, on the element or above it.
 * @param {DomNode} element
 * @param {string} attribute
 * @param {Record<string, boolean>} meanings
 */
function inherited(element, attribute, meanings) {
  const selector = `[${attribute}]`;
  for (let holder = element.closest(selector); holder; holder = holder.parentElement?.closest(selector)) {
    const meaning = meanings[holder.getAttribute(attribute).toLowerCase()];
    if (typeof meaning === 'boolean') return meaning;
  }
  return undefined;
}

/**
 * https://html.spec.whatwg.org/multipage/dom.html#rendered-text-fragment
 * @param {DomNode} element
 * @param {any} value
 */
function renderedText(element, value) {
  const lines = (value === null ? '' : `${value}`).split(/\r\n|\r|\n/);
  return lines.flatMap((line, index) => [
    ...(index > 0 ? [element.ownerDocument.createElement('br')] : []),
    ...(line ? [line] : []),
  ]);
}

const hidden = converted(
  (text) => keywordOf(text, ['until-found']) ?? text !== null,
  (value) => (typeof value === 'string' && keywordOf(value, ['until-found'])) || (value ? '' : null),
);

const draggable = converted(
  (text, element) => {
    const keyword = keywordOf(text, ['true', 'false']);
    return keyword ? keyword === 'true' : element.matches('img, a[href]');
  },
  (value) => `${Boolean(value)}`,
);

const contentEditable = converted(
  (text) => (text === '' ? 'true' : (keywordOf(text, Object.keys(EDITABLE)) ?? 'inherit')),
  (value) => {
    const keyword = keywordOf(`${value}`, ['true', 'false', 'plaintext-only', 'inherit']);
    if (keyword) return keyword === 'inherit' ? null : keyword;
    const reason = `The value provided ('${value}') is not one of 'true', 'false', 'plaintext-only', or 'inherit'.`;
    throw domError('SyntaxError', reason);
  },
);

const popover = converted(
  (text) => (text === null ? null : (keywordOf(text || 'auto', ['auto', 'hint']) ?? 'manual')),
  (value) => (value === null || value === undefined ? null : `${value}`),
);

const autocapitalize = converted((text) => {
  if (!text) return '';
  return keywordOf(text, ['off', 'none']) ? 'none' : (keywordOf(text, ['words', 'characters']) ?? 'sentences');
});

reflect(HTMLElement, {
  title: string,
  lang: string,
  dir: enumerated(['ltr', 'rtl', 'auto']),
  hidden,
  inert: boolean,
  accessKey: string,
  draggable,
  autocapitalize,
  contentEditable,
  enterKeyHint: enumerated(['enter', 'done', 'go', 'next', 'previous', 'search', 'send']),
  inputMode: enumerated(['none', 'text', 'tel', 'url', 'email', 'numeric', 'decimal', 'search']),
  virtualKeyboardPolicy: enumerated(['auto', 'manual']),
  popover,
});

expose({ HTMLElement, HTMLUnknownElement });
module.exports = { HTMLElement, HTMLUnknownElement };
