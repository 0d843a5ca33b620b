// https://html.spec.whatwg.org/multipage/dom.html#htmlorsvgelement
const { partial, slot } = require('../core/idl.js');
const { parseInteger } = require('./microsyntax.js');

/**
 * A nonce set by script is kept out of the attribute.
 * @type {Slot<{ nonce: string }>}
 */
const nonceState = slot('Nonce');

const IN_TAB_ORDER =
  'a, area, audio, video, button, frame, iframe, input, object, select, textarea, details > summary:first-of-type';

partial(['HTMLElement', 'SVGElement', 'MathMLElement'], {
  get dataset() {
    return require('../dom/string-map.js').dataset(this);
  },

  get nonce() {
    return nonceState.peek(this)?.nonce ?? this.getAttribute('nonce') ?? '';
  },

  set nonce(value) {
    nonceState.set(this, { nonce: `${value}` });
  },

  get autofocus() {
    return this.hasAttribute('autofocus');
  },

  set autofocus(value) {
    this.toggleAttribute('autofocus', Boolean(value));
  },

  get tabIndex() {
    return parseInteger(this.getAttribute('tabindex')) ?? (this.matches(IN_TAB_ORDER) ? 0 : -1);
  },

  set tabIndex(value) {
    this.setAttribute('tabindex', value | 0);
  },

  /** @param {{ preventScroll?: boolean, focusVisible?: boolean } | null} [options] */
  focus(options = undefined) {
    const { focus } = require('../focus/focus.js');
    const control = this.localName === 'label' && !this.hasAttribute('tabindex') ? native.labeledControl(this) : null;
    focus(control ?? this, { preventScroll: Boolean(options?.preventScroll), visible: options?.focusVisible });
  },

  blur() {
    require('../focus/focus.js').blurElement(this);
  },
});
