// A person's input, as the page process asks for it in the realm of a tab's top document.
// A command that cannot be carried out returns the reason.
const { keyTarget, moduleFor } = require('./tree.js');

/** @param {DomNode} field */
const fieldsOf = (field) => moduleFor(field, 'input/fields.js');

const pointing = () => (realm.setup.touch ? require('./finger.js') : require('./mouse.js'));

/** https://html.spec.whatwg.org/multipage/interaction.html#activation-notification */
function activate() {
  realm.activatedAt = native.clock();
}

module.exports = {
  /** @type {(x: number, y: number) => void} */
  mouseMove: (x, y) => pointing().mouseMove(x, y),

  /** @type {(button: number, clicks: number) => void} */
  mouseDown(button, clicks) {
    activate();
    return pointing().mouseDown(button, clicks);
  },

  /** @type {(button: number, clicks: number) => void} */
  mouseUp: (button, clicks) => pointing().mouseUp(button, clicks),

  /** @param {string} chord */
  press(chord) {
    const keys = require('./keys.js').parseChord(chord);
    if (!keys) return `"${chord}" is not a key; try a character, or a name such as Enter, ArrowDown or Control+K`;
    activate();
    require('./keyboard.js').pressKeys(keys);
    return null;
  },

  /** @param {DomNode} field */
  focusEnd: (field) => fieldsOf(field).focusEnd(field),

  /** @type {(field: DomNode, text: string) => string | null} */
  fill: (field, text) => fieldsOf(field).fill(field, text),

  /** @type {(select: DomNode, labels: string[]) => string | null} */
  selectOptions: (select, labels) => fieldsOf(select).selectOptions(select, labels),

  /** @type {(input: DomNode | null, files: object[]) => string | null} */
  chooseFiles: (input, files) => fieldsOf(input ?? realm.document).chooseFiles(input, files),

  blur() {
    const document = keyTarget(realm.document)?.ownerDocument;
    if (document) moduleFor(document, 'focus/focus.js').blur(document);
  },
};
