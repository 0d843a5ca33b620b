// https://dom.spec.whatwg.org/#interface-shadowroot
const { builtin, expose, illegal } = require('../core/idl.js');
const { eventHandlers } = require('../events/handlers.js');

class ShadowRoot extends builtin('DocumentFragment') {
  constructor() {
    super();
    illegal();
  }

  getSelection() {
    return require('./selection.js').selectionOf(this.ownerDocument);
  }
}

eventHandlers(ShadowRoot, ['slotchange']);
expose({ ShadowRoot });
