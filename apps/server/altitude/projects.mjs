import { HttpError } from '../http.mjs';
import { byId, matches, oneOf, requiredText, wholeNumber } from '../input.mjs';

/** @typedef {ReturnType<typeof import('./seed.mjs').seed>} Data */

/** @param {Record<string, unknown>} body */
const readProject = (body) => ({
  name: requiredText(body.name, 'Name'),
  owner: requiredText(body.owner, 'Owner'),
  status: oneOf(body.status, ['Planned', 'Active', 'Done']),
  budget: wholeNumber(body.budget, 'Budget'),
  due: String(body.due ?? ''),
});

/** @param {unknown} value */
const csvCell = (value) =>
  /[",\n]/.test(String(value)) ? `"${String(value).replaceAll('"', '""')}"` : value;

/** @type {import('../types.js').Routes<Data>} */
export const projectRoutes = {
  'GET /api/dashboard': ({ data, bug }) => {
    const counted = data.projects.filter((project) => bug('wrong-open-budget') || project.status !== 'Done');
    const progress = data.projects.map(({ id, name }) => {
      const tasks = data.tasks.filter((task) => task.projectId === id);
      return { id, name, done: tasks.filter((task) => task.done).length, total: tasks.length };
    });
    return {
      json: {
        openBudget: counted.reduce((sum, project) => sum + project.budget, 0),
        openTasks: data.tasks.filter((task) => !task.done).length,
        progress,
      },
    };
  },
  'GET /api/projects': ({ data, query }) => ({
    json: data.projects.filter((project) => matches(project.name, query.get('q'))),
  }),
  'GET /api/export': ({ data, bug }) => {
    const rows = data.projects.map(({ name, owner, status, budget }) =>
      (bug('csv-columns-swapped') ? [name, status, owner, budget] : [name, owner, status, budget])
        .map(csvCell)
        .join(','),
    );
    return {
      text: ['Name,Owner,Status,Budget', ...rows, ''].join('\r\n'),
      headers: { 'content-type': 'text/csv' },
    };
  },
  'POST /api/projects': ({ data, body, bug }) => {
    const project = { ...readProject(body), id: data.nextId++ };
    if (!bug('duplicate-name-accepted') && data.projects.some(({ name }) => name === project.name))
      throw new HttpError(409, 'A project with this name already exists');
    data.projects.push(project);
    return { status: 201, json: project };
  },
  'GET /api/projects/:id': ({ data, params }) => {
    const project = byId(data.projects, params.id);
    const tasks = data.tasks.filter((task) => task.projectId === project.id);
    const files = data.files
      .filter((file) => file.projectId === project.id)
      .map(({ id, name, size }) => ({ id, name, size }));
    return { json: { ...project, tasks, files } };
  },
  'PUT /api/projects/:id': ({ data, params, body, bug }) => {
    if (bug('save-500')) throw new HttpError(500, 'Something went wrong');
    return { json: Object.assign(byId(data.projects, params.id), readProject(body)) };
  },
  'DELETE /api/projects/:id': ({ data, params }) => {
    const { id } = byId(data.projects, params.id);
    data.projects = data.projects.filter((project) => project.id !== id);
    data.tasks = data.tasks.filter((task) => task.projectId !== id);
    data.files = data.files.filter((file) => file.projectId !== id);
    return { json: null };
  },
};
