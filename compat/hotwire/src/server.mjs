import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import * as pages from './pages.mjs';

let tasks = ['Water plants', 'Order paper'].map((title, id) => ({ id, title }));
let lastId = tasks.length;
let names = ['Ada', 'Alan', 'Grace'];

/** @typedef {{ body?: string | Buffer, status?: number, type?: string, location?: string }} Answer */

/** @param {string} path */
const script = (path) => () => ({ body: readFileSync(`node_modules/${path}`), type: 'text/javascript' });
/** @param {string} id */
const findTask = (id) => tasks.find((task) => task.id === Number(id));

/** @type {Record<string, (fields: Record<string, string>) => Answer>} */
const ROUTES = {
  'GET /turbo.js': script('@hotwired/turbo/dist/turbo.es2017-esm.js'),
  'GET /htmx.js': script('htmx.org/dist/htmx.min.js'),
  'GET /alpine.js': script('alpinejs/dist/cdn.min.js'),
  'GET /': () => ({ body: pages.board(tasks) }),
  'GET /archive': () => ({ body: '<turbo-frame id="archive">Nothing is archived</turbo-frame>' }),
  'GET /new': () => ({ body: pages.newTask() }),
  'POST /new'({ title }) {
    if (!title) return { status: 422, body: pages.newTask('A task needs a title') };
    tasks.push({ id: ++lastId, title });
    return { status: 303, location: '/' };
  },
  'GET /edit': ({ id }) => ({ body: pages.editFrame(findTask(id)) }),
  'POST /edit'({ id, title }) {
    findTask(id).title = title;
    return { status: 303, location: '/' };
  },
  'POST /task'({ id }) {
    tasks = tasks.filter((task) => task.id !== Number(id));
    const body = `<turbo-stream action="remove" target="row-${Number(id)}"></turbo-stream>`;
    return { body, type: 'text/vnd.turbo-stream.html' };
  },
  'GET /people': () => ({ body: pages.people(names) }),
  'GET /rows': ({ q }) => ({ body: pages.peopleRows(names.filter((name) => name.includes(q))) }),
  'DELETE /person'({ name }) {
    names = names.filter((other) => other !== name);
    return { body: `<p id="note" hx-swap-oob="true">${names.length} people remain</p>` };
  },
};

createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url ?? '/', 'http://127.0.0.1');
  const fields = Object.fromEntries([...searchParams, ...new URLSearchParams(await text(request))]);
  const answer = ROUTES[`${request.method} ${pathname}`]?.(fields) ?? { status: 404 };
  const { body, status = 200, type = 'text/html', location } = answer;
  response.writeHead(status, { 'content-type': type, ...(location && { location }) }).end(body);
}).listen(Number(process.argv[2]), '127.0.0.1');
