// The editing keys of Chromium on Linux.
const { editorFor } = require('./editor.js');

/** @typedef {import('./boundaries.js').Direction} Direction */
/** @typedef {import('./boundaries.js').Granularity} Granularity */

/** @type {Map<string, [Direction, plain: Granularity, withControl: Granularity]>} */
const MOVES = new Map([
  ['ArrowLeft', ['backward', 'character', 'word']],
  ['ArrowRight', ['forward', 'character', 'word']],
  ['ArrowUp', ['backward', 'line', 'line']],
  ['ArrowDown', ['forward', 'line', 'line']],
  ['Home', ['backward', 'lineboundary', 'documentboundary']],
  ['End', ['forward', 'lineboundary', 'documentboundary']],
]);
const EDITS = new Map([
  ['Backspace', 'deleteContentBackward'],
  ['Shift+Backspace', 'deleteContentBackward'],
  ['Delete', 'deleteContentForward'],
  ['Control+Backspace', 'deleteWordBackward'],
  ['Control+Delete', 'deleteWordForward'],
  ['Control+z', 'historyUndo'],
  ['Control+y', 'historyRedo'],
  ['Control+Shift+Z', 'historyRedo'],
  ['Control+b', 'formatBold'],
  ['Control+i', 'formatItalic'],
  ['Control+u', 'formatUnderline'],
]);

const clipboard = () => require('./clipboard-actions.js');

/** @param {DomNode} focused */
function selectAll(focused) {
  const editor = editorFor(focused);
  if (editor) editorFor(editor.element)?.selectAll();
  else if (realm.document.body) realm.document.getSelection().selectAllChildren(realm.document.body);
}

/** @type {Map<string, (focused: DomNode) => void>} */
const COMMANDS = new Map([
  ['Control+a', selectAll],
  ['Control+c', (focused) => clipboard().copy(focused, 'copy')],
  ['Control+x', (focused) => clipboard().copy(focused, 'cut')],
  ['Control+v', (focused) => clipboard().paste(focused, false)],
  ['Control+Shift+V', (focused) => clipboard().paste(focused, true)],
  ['Shift+Insert', (focused) => clipboard().paste(focused, false)],
]);

/**
 * Returns whether the key is an editing key here.
 * @param {DomNode} focused
 * @param {string} key
 * @param {import('../input/keyboard.js').Modifiers} modifiers
 */
function runShortcut(focused, key, { ctrlKey, shiftKey, altKey, metaKey }) {
  if (altKey || metaKey) return false;
  const chord = `${ctrlKey ? 'Control+' : ''}${shiftKey ? 'Shift+' : ''}${key}`;
  const [command, move, edit] = [COMMANDS.get(chord), MOVES.get(key), EDITS.get(chord)];
  const editor = editorFor(focused);
  if (command) command(focused);
  else if (editor && move) editor.move(move[0], ctrlKey ? move[2] : move[1], shiftKey);
  else if (editor && edit && !(editor.plainText && edit.startsWith('format'))) editor.perform(edit);
  else return false;
  return true;
}

module.exports = { runShortcut, selectAll };
