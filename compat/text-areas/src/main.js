import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { createEditor, Node } from 'slate';
import { Editable, Slate, withReact } from 'slate-react';

/** @type {(id: string, content: string) => void} */
function show(id, content) {
  document.getElementById(`${id}-content`).textContent = content.replaceAll('&nbsp;', ' ').replaceAll('\n', '¶');
}

createRoot(document.getElementById('slate')).render(
  createElement(
    Slate,
    {
      editor: withReact(createEditor()),
      initialValue: [{ children: [{ text: '' }] }],
      onChange: (blocks) => show('slate', blocks.map(Node.string).join('\n')),
    },
    createElement(Editable, { 'aria-label': 'Subject', placeholder: 'What is it about?' }),
  ),
);

addEventListener('trix-change', ({ target }) => show('trix', target.value));

window.jQuery('#note').summernote({
  height: 120,
  toolbar: [['all', ['bold', 'ul', 'paragraph', 'link']]],
  callbacks: { onChange: (html) => show('note', html) },
});
document.querySelector('.note-editable').ariaLabel = 'Note';

const code = window.ace.edit('ace');
code.on('change', () => show('ace', code.getValue()));
