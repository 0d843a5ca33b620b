import { javascript } from '@codemirror/lang-javascript';
import { createEmptyHistoryState, registerHistory } from '@lexical/history';
import { INSERT_UNORDERED_LIST_COMMAND, ListItemNode, ListNode, registerList } from '@lexical/list';
import { $convertToMarkdownString, BOLD_STAR, ITALIC_STAR, UNORDERED_LIST } from '@lexical/markdown';
import { registerRichText } from '@lexical/rich-text';
import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import { basicSetup, EditorView } from 'codemirror';
import { createEditor, FORMAT_TEXT_COMMAND, UNDO_COMMAND } from 'lexical';

/** @param {string} id */
function panel(id) {
  const section = document.getElementById(id);
  return {
    element: section.querySelector('.editor'),
    /** @param {string} text */
    show(text) {
      section.querySelector('.model').textContent = text.replace(/\n+/g, '¶').replaceAll('  ', '→');
    },
    /** @param {Record<string, () => unknown>} commands */
    toolbar(commands) {
      for (const [textContent, onclick] of Object.entries(commands)) {
        section.firstElementChild.append(Object.assign(document.createElement('button'), { textContent, onclick }));
      }
    },
  };
}

function mountTiptap() {
  const { element, show, toolbar } = panel('tiptap');
  const editor = new Editor({
    element,
    extensions: [StarterKit.configure({ trailingNode: false })],
    content: '<p>Old summary</p>',
    editorProps: { attributes: { role: 'textbox', 'aria-label': 'Summary' } },
    onUpdate: () => show(editor.getHTML()),
  });
  toolbar({
    Bold: () => editor.chain().focus().toggleBold().run(),
    List: () => editor.chain().focus().toggleBulletList().run(),
  });
}

function mountLexical() {
  const { element, show, toolbar } = panel('lexical');
  const editor = createEditor({ nodes: [ListNode, ListItemNode], onError: reportError });
  editor.setRootElement(element);
  registerRichText(editor);
  registerList(editor);
  registerHistory(editor, createEmptyHistoryState(), 300);
  editor.registerUpdateListener(({ editorState }) =>
    show(editorState.read(() => $convertToMarkdownString([UNORDERED_LIST, BOLD_STAR, ITALIC_STAR]))),
  );
  toolbar({
    Italic: () => editor.dispatchCommand(FORMAT_TEXT_COMMAND, 'italic'),
    Bullets: () => editor.dispatchCommand(INSERT_UNORDERED_LIST_COMMAND),
    Undo: () => editor.dispatchCommand(UNDO_COMMAND),
  });
}

function mountCodeMirror() {
  const { element, show } = panel('codemirror');
  new EditorView({
    parent: element,
    doc: '// old\n// example',
    extensions: [
      basicSetup,
      javascript(),
      EditorView.contentAttributes.of({ 'aria-label': 'Example' }),
      EditorView.updateListener.of(({ state }) => show(state.doc.toString())),
    ],
  });
}

mountTiptap();
mountLexical();
mountCodeMirror();
