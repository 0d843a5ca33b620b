// https://dom.spec.whatwg.org/#interface-shadowroot
const { expose, illegal } = require('../core/idl.js');
const { eventHandlers } = require('../events/handlers.js');
const { DocumentFragment } = require('./node.js');

class ShadowRoot extends DocumentFragment {
  // @ts-expect-error It always throws.
  constructor() {
    illegal();
  }

  getSelection() {
    return require('./selection.js').selectionOf(this.ownerDocument);
  }
}

eventHandlers(ShadowRoot, ['slotchange']);
expose({ ShadowRoot });
