/** @typedef {{ id: number, title: string }} Task */

/** @param {string} text */
const escape = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @type {(title: string, body: string) => string} */
const layout = (title, body) => `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <title>${title}</title>
  <script type="module" src="/turbo.js"></script>
  <script src="/htmx.js"></script>
  <script defer src="/alpine.js"></script>
  <style>[x-cloak] { display: none !important; }</style>
</head>
<body>
  <nav><a href="/">Board</a> <a href="/new">New task</a> <a href="/people">People</a></nav>
  <h1>${title}</h1>
  ${body}
</body>`;

/** @param {Task} task */
export const taskFrame = ({ id, title }) => `<turbo-frame id="task-${id}">${escape(title)}
  <a href="/edit?id=${id}">Rename</a>
  <a href="/task?id=${id}" data-turbo-method="post" data-turbo-confirm="Finish it?">Finish</a>
</turbo-frame>`;

/** @param {Task} task */
export const editFrame = ({ id, title }) => `<turbo-frame id="task-${id}">
  <form method="post" action="/edit?id=${id}"><input name="title" aria-label="New title" value="${escape(title)}" autofocus></form>
</turbo-frame>`;

/** @param {Task[]} tasks */
export const board = (tasks) =>
  layout(
    'Board',
    `<ul>${tasks.map((task) => `<li id="row-${task.id}">${taskFrame(task)}</li>`).join('')}</ul>
    <div style="height: 150vh"></div>
    <h2>Archive</h2>
    <turbo-frame id="archive" src="/archive" loading="lazy">Loading</turbo-frame>`,
  );

export const newTask = (error = '') =>
  layout(
    'New task',
    `<form method="post" action="/new" x-data="{ title: '', help: false }">
      <label>Title <input name="title" x-model="title"></label> <span x-text="\`\${40 - title.length} left\`"></span>
      <button type="button" @click="help = true">Help</button>
      <p x-cloak x-show="help" x-transition @click.outside="help = false">Start with a verb</p>
      <button>Add</button> <p role="alert">${error}</p>
    </form>`,
  );

/** @param {string[]} names */
export const peopleRows = (names) =>
  names
    .map((name) => `<tr><td>${name}</td><td><button hx-delete="/person?name=${name}">Remove</button></td></tr>`)
    .join('');

/** @param {string[]} names */
export const people = (names) =>
  layout(
    'People',
    `<input type="search" name="q" placeholder="Find" hx-get="/rows" hx-trigger="input changed delay:300ms" hx-target="tbody">
    <table aria-label="Team"><tbody hx-target="closest tr" hx-swap="outerHTML swap:200ms">${peopleRows(names)}</tbody></table>
    <p id="note" hx-on:htmx:oob-after-swap="this.title = 'fresh'"></p>`,
  );
