import { api } from '../../common/api';
import { byId, onSubmit, showProblem } from './dom';

function showNotes(notes: string[]) {
  byId('list').replaceChildren(
    ...notes.map((textContent) => Object.assign(document.createElement('li'), { textContent })),
  );
  byId('add').hidden = false;
  // The portal has the same origin, so its document is within reach.
  const count = parent.document.getElementById('note-count');
  if (count) count.textContent = `Notes on file: ${notes.length}`;
}

onSubmit('add', async (fields) => showNotes(await api<string[]>('POST', '/notes', fields)));
api<string[]>('GET', '/notes').then(showNotes, showProblem);
