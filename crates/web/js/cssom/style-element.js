// https://html.spec.whatwg.org/multipage/semantics.html#the-style-element
const { behavior } = require('../core/behavior.js');
const { expose, partial } = require('../core/idl.js');
const { queueTask } = require('../core/loop.js');
const { fire, hasListeners } = require('../events/event-target.js');
const { HTMLElement } = require('../html/html-element.js');
const { reflect, string, tokens } = require('../html/reflect.js');
const sheets = require('./sheet-record.js');

const { ownedSheet } = sheets;

class HTMLStyleElement extends HTMLElement {}
reflect(HTMLStyleElement, { media: string, type: string, blocking: tokens(['render']) });
expose({ HTMLStyleElement });

partial(['HTMLStyleElement', 'SVGStyleElement'], {
  get sheet() {
    return sheets.sheetObjectOf(this);
  },

  get disabled() {
    return ownedSheet.peek(this)?.disabled ?? false;
  },

  set disabled(value) {
    sheets.setDisabled(ownedSheet.peek(this), !!value);
  },
});

/**
 * https://html.spec.whatwg.org/multipage/semantics.html#update-a-style-block
 * @param {DomNode} element
 */
function update(element) {
  const type = element.getAttribute('type');
  if (!element.isConnected || (type && type.toLowerCase() !== 'text/css')) return sheets.setSheet(element, null);
  const record = sheets.makeRecord(native.createInlineSheet(element));
  sheets.setSheet(element, record);
  const document = element.ownerDocument;
  if (!document.defaultView) return;
  const release = native.sheetImports(record.id).length > 0 ? sheets.holdDocument(element) : null;
  sheets.fetchImports(document, record, (complete) => {
    const type = complete ? 'load' : 'error';
    queueTask(() => {
      if (record.owner && hasListeners(element, type)) fire(element, type);
      release?.();
    });
  });
}

behavior(['style', 'svg:style'], {
  connected: update,
  disconnected: (element) => sheets.setSheet(element, null),
  childrenChanged: update,
  attributeChanged(element, name, _, value) {
    if (name === 'media') sheets.setMedia(ownedSheet.peek(element), value ?? '');
    else if (name === 'type') update(element);
  },
});
