import { Bold, ClassicEditor, Essentials, Heading, List, Paragraph } from './ckeditor5.js';

/** @type {(id: string, html: string) => void} */
function show(id, html) {
  document.getElementById(`${id}-html`).textContent = html.replace(/\n| data-[\w-]+="\w+"/g, '');
}

const quill = new window.Quill('#quill', { theme: 'snow' });
quill.root.ariaLabel = 'Greeting';
quill.root.role = 'textbox';
quill.on('text-change', () => show('quill', quill.getSemanticHTML().replaceAll('&nbsp;', ' ')));

window.tinymce.init({
  selector: '#tiny',
  license_key: 'gpl',
  promotion: false,
  plugins: 'lists link',
  menubar: false,
  toolbar: 'undo bold bullist link',
  setup(editor) {
    editor.on('init', () => Object.assign(editor.getBody(), { role: 'textbox', ariaLabel: 'Story' }));
    editor.on('input NodeChange Undo', () => show('tiny', editor.getContent()));
  },
});

const classic = await ClassicEditor.create({
  attachTo: document.getElementById('ck'),
  root: { label: 'Footer' },
  licenseKey: 'GPL',
  plugins: [Essentials, Paragraph, Heading, Bold, List],
  toolbar: ['undo', 'heading', 'bold', 'numberedList'],
});
classic.model.document.on('change:data', () => show('ck', classic.getData()));
