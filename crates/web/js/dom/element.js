// https://dom.spec.whatwg.org/#interface-element
const { domError, expose, slot } = require('../core/idl.js');
const { Node } = require('./node.js');
const { CHILD_METHODS, PARENT_METHODS, unscopable } = require('./tree.js');

const attributesOf = slot('attributes');
const classListOf = slot('classList');

class Element extends Node {
  get attributes() {
    return attributesOf.peek(this) ?? attributesOf.set(this, require('./named-node-map.js').namedNodeMap(this));
  }

  get classList() {
    return classListOf.peek(this) ?? classListOf.set(this, require('./token-list.js').tokenList(this, 'class'));
  }

  set classList(value) {
    this.classList.value = value;
  }

  get part() {
    return require('./token-list.js').tokenList(this, 'part');
  }

  set part(value) {
    this.part.value = value;
  }

  /** @param {Record<string, any>} init */
  attachShadow(init) {
    const mode = `${init?.mode}`;
    if (mode !== 'open' && mode !== 'closed') {
      throw new TypeError(`The provided value '${mode}' is not a valid enum value of type ShadowRootMode.`);
    }
    if (require('./custom-elements.js').definitionOf(this)?.disableShadow) {
      throw domError('NotSupportedError', 'attachShadow() is disabled by disabledFeatures static field.');
    }
    return native.attachShadow(this, {
      closed: mode === 'closed',
      delegatesFocus: Boolean(init.delegatesFocus),
      manualSlots: init.slotAssignment === 'manual',
      clonable: Boolean(init.clonable),
      serializable: Boolean(init.serializable),
    });
  }
}

class MathMLElement extends Element {
  get dataset() {
    return require('./string-map.js').dataset(this);
  }
}

unscopable(Element, [...CHILD_METHODS, ...PARENT_METHODS, 'slot']);
expose({ Element, MathMLElement });
