// Real runs against a small app, for the report's tests.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';

/** It tries each way in which text could become markup, a request or a script. */
export const HOSTILE =
  "</script><!--<img src=/hit onerror=document.title='hit'><style>*{display:none}</style><a href=javascript:0>&amp;";

const PAGE = `<!doctype html><title>Notes</title><button id=save>Save</button><button id=add>Add</button>
<button id=echo>Echo</button><p id=out></p><script>
let count = 0;
add.onclick = () => console.log((out.textContent = 'Count ' + ++count));
save.onclick = async () => {
  const answer = await fetch('/api/notes', { method: 'POST', body: 'first note' });
  if (!answer.ok) throw new Error('saving failed');
  out.textContent = 'Saved';
};
echo.onclick = async () => {
  const text = await (await fetch('/hostile')).text();
  console.error((document.title = out.textContent = out.className = text));
  await fetch('/api/notes?' + text, { method: 'POST', body: text, headers: { 'x-note': text } });
  throw new Error(text);
};
</script>`;

const counting = Array.from({ length: 999 }, (_, index) =>
  index % 3 === 2 ? '- Expect to see "Count"' : '- Click "Add"',
);
const JOURNEYS = {
  'save.md': ['# Save a note', '- Go to "/"', '- Click "Save"', '- Expect to see "Saved"'],
  'hostile.md': ['# `<b>Hostile</b>`', '- Go to "/"', '- Click "Echo"', '- Expect to see "Never"'],
  'long.md': ['# Count', '- Go to "/"', ...counting],
};

/**
 * Writes `failure.html`, `pair.html`, `suite.html`, `hostile.html` and `long.html`.
 * @param {string} folder
 */
export async function writeReports(folder) {
  let status = 200;
  const server = createServer((request, response) => {
    if (request.method === 'POST') response.writeHead(status, { 'content-type': 'text/plain' }).end('disk full');
    else response.writeHead(200, { 'content-type': 'text/html' }).end(request.url === '/hostile' ? HOSTILE : PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const env = { ...process.env, SUREFOOT_KEY: 'a key that only these tests ever use' };
  /** @type {(...words: string[]) => Promise<string>} */
  const surefoot = (...words) =>
    new Promise((resolve, reject) =>
      execFile(process.env.SUREFOOT, words, { cwd: folder, env }, (error, out) =>
        error && error.code !== 1 ? reject(error) : resolve(out),
      ),
    );
  const run = async (/** @type {string[]} */ ...words) =>
    JSON.parse(await surefoot('run', '--base-url', `http://127.0.0.1:${port}`, '--json', ...words)).bundle;
  try {
    for (const [name, lines] of Object.entries(JOURNEYS)) await writeFile(join(folder, name), lines.join('\n'));
    const passed = await run('save.md');
    status = 500;
    const failed = await run('save.md', '--report', 'failure.html');
    await run('hostile.md', '--report', 'hostile.html');
    await surefoot('report', passed, failed, '--out', 'pair.html');
    await surefoot('report', '--no-pictures', '--out', 'suite.html');
    await run('long.md', '--no-pictures', '--report', 'long.html');
  } finally {
    server.close();
  }
}
