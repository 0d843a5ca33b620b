import { HttpError } from '../http.mjs';
import { byId, requiredText, uploadedFile } from '../input.mjs';
import { projectRoutes } from './projects.mjs';
import { seed } from './seed.mjs';

/** @type {import('../types.js').Routes<ReturnType<typeof seed>>} */
const routes = {
  ...projectRoutes,
  'POST /api/projects/:id/tasks': ({ data, params, body }) => {
    const task = {
      id: data.nextId++,
      projectId: byId(data.projects, params.id).id,
      title: requiredText(body.title, 'Title'),
      done: false,
    };
    data.tasks.push(task);
    return { status: 201, json: task };
  },
  'PATCH /api/tasks/:id': ({ data, params, body, bug }) => {
    if (bug('optimistic-rollback')) throw new HttpError(409, 'The task was changed by someone else');
    return { json: Object.assign(byId(data.tasks, params.id), { done: body.done === true }) };
  },
  'POST /api/projects/:id/files': ({ data, params, body, bug }) => {
    const file = {
      ...uploadedFile(body.file),
      id: data.nextId++,
      projectId: byId(data.projects, params.id).id,
    };
    if (!bug('any-file-accepted') && !/\.(txt|csv)$/i.test(file.name))
      throw new HttpError(415, 'Only text and CSV files are allowed');
    data.files.push(bug('upload-truncated') ? { ...file, text: file.text.slice(0, 16) } : file);
    return { status: 201, json: { id: file.id } };
  },
  'GET /api/files/:id': ({ data, params }) => {
    const { name, text } = byId(data.files, params.id);
    return {
      text,
      headers: {
        'content-type': 'text/plain',
        'content-disposition': `attachment; filename="${name.replace(/[^\w.-]/g, '_')}"`,
      },
    };
  },
};

export default { seed, routes };
