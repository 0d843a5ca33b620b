// The files that go with a journey: what it uploads or includes, and its lock file.
import { button, fill, h } from '../report/web/dom.js';
import { attempt, input } from './form.js';

/** @import { Files } from '../types.js' */

/** @type {(file: File) => Promise<[string, { base64: string }]>} */
const attachmentOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve([file.name, { base64: `${reader.result}`.replace(/^data:(.*,)?/, '') }]);
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });

/** @type {(files: Files, mayEdit: boolean, told: HTMLElement, changed: () => void) => { element: HTMLElement, files(): Files }} */
export function attachments(files, mayEdit, told, changed) {
  const [list, chooser] = [h('ul', { 'aria-label': 'Files' }), input({ type: 'file', multiple: '', hidden: '' })];
  const add = button('Attach files', () => chooser.click());

  /** @param {Files} next */
  function set(next) {
    files = next;
    draw();
    add.focus();
    changed();
  }

  function draw() {
    const remover = (/** @type {string} */ path) =>
      button('×', () => set(Object.fromEntries(Object.entries(files).filter(([other]) => other !== path))), {
        'aria-label': `Remove ${path}`,
      });
    fill(
      list,
      Object.keys(files).map((path) => h('li.tag', {}, path, mayEdit && remover(path))),
    );
  }

  chooser.addEventListener('change', () =>
    attempt(add, told, async () => {
      const added = await Promise.all([...(chooser.files ?? [])].map(attachmentOf));
      chooser.value = '';
      set({ ...files, ...Object.fromEntries(added) });
    }),
  );
  draw();
  return { element: h('div.attachments', {}, list, mayEdit && [add, chooser]), files: () => files };
}
