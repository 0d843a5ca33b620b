// https://drafts.csswg.org/cssom/#extensions-to-the-document-or-shadow-root-interface
const { domError, partial, slot } = require('../core/idl.js');

/** @type {Slot<any>} */
const sheetList = slot('StyleSheets');

/** @type {Slot<{ sheets: any[], observed: any[] }>} */
const adopted = slot('AdoptedStyleSheets');

/** @param {any} sheet */
function idOf(sheet) {
  const record = require('./style-sheet.js').recordOf(sheet);
  if (!record) throw new TypeError("Failed to convert value to 'CSSStyleSheet'.");
  if (!record.constructed) throw domError('NotAllowedError', "Can't adopt non-constructed stylesheets.");
  return record.id;
}

/**
 * https://webidl.spec.whatwg.org/#idl-observable-array
 * @param {DomNode} root
 */
function adoptedBy(root) {
  const known = adopted.peek(root);
  if (known) return known;
  /** @type {any[]} */
  const sheets = [];
  /** @param {boolean} succeeded */
  const publish = (succeeded) => {
    native.setAdoptedSheets(root, sheets.filter(Boolean).map(idOf));
    return succeeded;
  };
  const observed = new Proxy(sheets, {
    set(target, key, value) {
      if (typeof key === 'string' && /^\d+$/.test(key)) idOf(value);
      return publish(Reflect.set(target, key, value));
    },
    deleteProperty: (target, key) => publish(Reflect.deleteProperty(target, key)),
  });
  return adopted.set(root, { sheets, observed });
}

partial(['Document', 'ShadowRoot'], {
  get styleSheets() {
    return sheetList.peek(this) ?? sheetList.set(this, require('./style-sheet.js').makeSheetList(this));
  },

  get adoptedStyleSheets() {
    return adoptedBy(this).observed;
  },

  set adoptedStyleSheets(value) {
    const sheets = [...value];
    native.setAdoptedSheets(this, sheets.map(idOf));
    adoptedBy(this).sheets.splice(0, Infinity, ...sheets);
  },
});

partial('Document', {
  get fonts() {
    return require('./fonts.js').fontsOf(this);
  },
});
