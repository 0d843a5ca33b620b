// Steps that work a whole field at once. Each runs in the field's realm and returns why it cannot, or null.
const { queueTask } = require('../core/loop.js');
const { editorFor } = require('../editing/editor.js');
const { focus } = require('../focus/focus.js');
const forms = require('../forms/user.js');
const { keyTarget } = require('./tree.js');

const PICKED_TYPES = new Set(['color', 'date', 'datetime-local', 'month', 'range', 'time', 'week']);

/** @param {string} text */
const fold = (text) => text.replace(/\s+/g, ' ').trim().toLowerCase();

/**
 * Focuses the field, or the editable region that it is part of.
 * @param {DomNode} field
 */
function focusField(field) {
  focus(require('../editing/host.js').editingHost(field) ?? field, { visible: true });
}

/**
 * @param {DomNode} field
 * @returns {null}
 */
function focusEnd(field) {
  focusField(field);
  editorFor(native.focused(realm.document) ?? field)?.move('forward', 'documentboundary', false);
  return null;
}

/**
 * @param {DomNode} input
 * @param {string} text
 */
function pick(input, text) {
  const trial = realm.document.createElement('input');
  for (const name of ['type', 'min', 'max', 'step'])
    if (input.hasAttribute(name)) trial.setAttribute(name, input.getAttribute(name));
  trial.value = text;
  if (trial.value !== text.toLowerCase() && trial.value !== text)
    return `"${text}" is not a value for a ${input.type} field`;
  focusField(input);
  forms.setValueAsUser(input, text);
  return null;
}

/**
 * @param {DomNode} field
 * @param {string} text
 */
function fill(field, text) {
  const type = field.localName === 'input' ? field.type : '';
  if (PICKED_TYPES.has(type)) return pick(field, text.trim());
  if (type === 'number' && Number.isNaN(Number(text))) return `"${text}" is not a number`;
  if (!editorFor(field)) return 'it does not take text';
  focusField(field);
  editorFor(field)?.selectAll();
  // Editors follow the selection through `selectionchange`, whose task has to run first.
  queueTask(() => {
    const target = keyTarget(realm.document);
    if (text === '') require('./commands.js').press('Delete');
    else if (target) editorFor(target)?.perform('insertText', type === 'number' ? text.trim() : text);
  });
  return null;
}

/**
 * @param {DomNode} select
 * @param {string[]} labels
 */
function selectOptions(select, labels) {
  if (labels.length > 1 && !select.multiple) return 'it takes only one choice';
  /** @type {DomNode[]} */
  const options = [...select.options];
  const chosen = [];
  for (const label of labels) {
    const whole = options.filter((option) => fold(option.label) === fold(label));
    const partial = options.filter((option) => fold(option.label).includes(fold(label)));
    const valued = options.find((option) => option.value === label);
    const option =
      whole.find((each) => each.label === label) ??
      whole[0] ??
      valued ??
      (partial.length === 1 ? partial[0] : undefined);
    if (!option)
      return `it has no option "${label}", only ${options
        .slice(0, 12)
        .map((each) => `"${each.label}"`)
        .join(', ')}`;
    if (native.hasState(option, 'disabled')) return `its option "${option.label}" is disabled`;
    chosen.push(option);
  }
  forms.chooseOptions(select, chosen);
  return null;
}

/**
 * @param {DomNode | null} input
 * @param {[bytes: Uint8Array, name: string, type: string][]} files
 */
function chooseFiles(input, files) {
  if (input && files.length > 1 && !input.multiple) return 'it takes only one file';
  const { makeFile } = require('../file/blob.js');
  return forms.chooseFiles(
    input,
    files.map((parts) => makeFile(...parts)),
  )
    ? null
    : 'no file chooser is open';
}

module.exports = { chooseFiles, fill, focusEnd, selectOptions };
