// The commands of `document.execCommand`, by lower-case name.
// https://w3c.github.io/editing/docs/execCommand/
const { editorFor } = require('./editor.js');
const { blockOf } = require('./host.js');

/** Commands that edit, with their input types. */
const EDITS = new Map([
  ['inserttext', 'insertText'],
  ['inserthtml', ''],
  ['insertparagraph', 'insertParagraph'],
  ['insertlinebreak', 'insertLineBreak'],
  ['delete', 'deleteContentBackward'],
  ['forwarddelete', 'deleteContentForward'],
  ['undo', 'historyUndo'],
  ['redo', 'historyRedo'],
  ['bold', 'formatBold'],
  ['italic', 'formatItalic'],
  ['underline', 'formatUnderline'],
  ['strikethrough', 'formatStrikeThrough'],
  ['superscript', 'formatSuperscript'],
  ['subscript', 'formatSubscript'],
  ['removeformat', 'formatRemove'],
  ['formatblock', 'formatBlock'],
  ['createlink', 'insertLink'],
  ['unlink', 'insertLink'],
  ['insertorderedlist', 'insertOrderedList'],
  ['insertunorderedlist', 'insertUnorderedList'],
]);
const TAKE_A_VALUE = new Set(['inserttext', 'inserthtml', 'formatblock', 'createlink']);

const focused = () => native.focused(realm.document) ?? realm.document.body ?? realm.document.documentElement;

/** @type {Map<string, (value: string) => void>} Commands that need nothing editable. */
const OTHERS = new Map([
  ['copy', () => require('./clipboard-actions.js').copy(focused(), 'copy')],
  ['cut', () => require('./clipboard-actions.js').copy(focused(), 'cut')],
  ['selectall', () => require('./shortcuts.js').selectAll(focused())],
  [
    'defaultparagraphseparator',
    (/** @type {string} */ tag) => {
      if (/^(p|div)$/i.test(tag)) require('./insert.js').settings.paragraphTag = tag.toLowerCase();
    },
  ],
]);

/** The editor that has focus or, as when a toolbar button has taken it, the selection. */
function currentEditor() {
  const node = realm.document.getSelection().anchorNode;
  const selected = node?.nodeType === 1 ? node : node?.parentElement;
  return (focused() && editorFor(focused())) ?? (selected ? editorFor(selected) : null);
}

/** @param {string} command */
const isSupported = (command) => EDITS.has(command) || OTHERS.has(command);

/** @param {string} command */
const isEnabled = (command) => OTHERS.has(command) || (EDITS.has(command) && currentEditor()?.readOnly === false);

/**
 * @param {string} command
 * @param {string} value
 */
function execCommand(command, value) {
  if (!isEnabled(command)) return false;
  const inputType = EDITS.get(command);
  if (inputType === undefined) OTHERS.get(command)?.(value);
  else
    currentEditor()?.execute(
      inputType,
      TAKE_A_VALUE.has(command) ? value : null,
      command === 'inserthtml' ? value : undefined,
    );
  return true;
}

/** The editing host and the node in it at which the selection starts. */
function selectionStart() {
  const editor = currentEditor();
  if (!editor || editor.plainText) return null;
  return { host: editor.element, node: require('./rich-text.js').targetRange(editor.element, '').startContainer };
}

/** @param {string} command */
function stateOf(command) {
  const start = selectionStart();
  return start !== null && require('./format.js').hasFormat(start.host, start.node, EDITS.get(command) ?? '');
}

/** @param {string} command */
function valueOf(command) {
  if (command === 'defaultparagraphseparator') return require('./insert.js').settings.paragraphTag;
  if (command !== 'formatblock') return EDITS.get(command)?.startsWith('format') ? String(stateOf(command)) : '';
  const start = selectionStart();
  const block = start && blockOf(start.node, start.host);
  return block && block !== start?.host ? block.localName : '';
}

module.exports = { execCommand, isEnabled, isSupported, stateOf, valueOf };
