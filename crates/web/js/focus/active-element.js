// https://html.spec.whatwg.org/multipage/interaction.html#focus-management-apis
const { partial } = require('../core/idl.js');

partial(['Document', 'ShadowRoot'], {
  get activeElement() {
    const isDocument = this.nodeType === 9;
    let element = native.focused(isDocument ? this : this.ownerDocument);
    while (element) {
      const root = element.getRootNode();
      if (root === this) return element;
      element = root.host;
    }
    return isDocument ? (this.body ?? this.documentElement) : null;
  },
});

partial('Document', {
  hasFocus() {
    if (!this.defaultView) return false;
    for (let frame = native.frameOwner(this); frame; frame = native.frameOwner(frame.ownerDocument)) {
      if (native.focused(frame.ownerDocument) !== frame) return false;
    }
    return true;
  },
});
