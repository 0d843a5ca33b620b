// https://w3c.github.io/clipboard-apis/#clipboard-actions
const { makeDataTransfer } = require('../input/data-transfer.js');
const { send } = require('../input/tree.js');
const { editorFor } = require('./editor.js');

/** @typedef {import('../input/data-transfer.js').Store} Store */

/** @type {(items: Store['items'], mode: Store['mode']) => Store} */
const storeOf = (items, mode) => ({ items, mode, dropEffect: 'none', effectAllowed: 'uninitialized' });

/**
 * Outside text controls, the event goes to where the selection starts.
 * @param {DomNode} focused
 */
function eventTarget(focused) {
  if (focused.localName === 'input' || focused.localName === 'textarea') return focused;
  const node = realm.document.getSelection().anchorNode;
  return (node?.nodeType === 1 ? node : node?.parentElement) ?? focused;
}

/**
 * @param {DomNode} focused
 * @param {'copy' | 'cut'} type
 */
function copy(focused, type) {
  const store = storeOf([], 'write');
  if (!send(eventTarget(focused), type, 'ClipboardEvent', { clipboardData: makeDataTransfer(store) })) {
    if (store.items.length > 0) agent.clipboard = store.items;
    return;
  }
  const editor = editorFor(native.focused(realm.document) ?? focused);
  const entries = editor ? editor.copy() : require('./rich-text.js').copySelection();
  if (entries.length === 0) return;
  agent.clipboard = entries;
  if (type === 'cut') editor?.perform('deleteByCut');
}

/**
 * @param {DomNode} focused
 * @param {boolean} asPlainText
 */
function paste(focused, asPlainText) {
  /** @type {Store['items']} */
  const content = agent.clipboard ?? [];
  const items = content.filter(({ type }) => !asPlainText || type === 'text/plain');
  const dataTransfer = makeDataTransfer(storeOf(items, 'read'));
  if (!send(eventTarget(focused), 'paste', 'ClipboardEvent', { clipboardData: dataTransfer })) return;
  const [text, html] = ['text/plain', 'text/html'].map((wanted) => items.find(({ type }) => type === wanted)?.data);
  if (text || html)
    editorFor(native.focused(realm.document) ?? focused)?.perform('insertFromPaste', text ?? '', {
      html,
      dataTransfer,
    });
}

module.exports = { copy, paste };
