// The app that the docs' commands meet at port 3000, and under /v1 a script in the place of a model.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const PAGE = `<!doctype html><html lang="en"><title>Shop</title><h1>Shop</h1>
<label>Email <input></label> <button>Sign in</button> <p role="status"></p>
<table><tr><td>Acme<td>Active</table>
<script>
  document.querySelector('button').onclick = async () => {
    await fetch('/api/login', { method: 'POST' });
    document.querySelector('p').textContent = 'Welcome';
  };
</script>`;

/** Whatever the goal, it signs in. @param {{ content: unknown }[]} messages */
function completion(messages) {
  const id = Number(JSON.stringify(messages).match(/#(\d+) \\"Sign in\\"/)?.[1]);
  const [name, input] =
    messages.length === 2
      ? ['act', { steps: [{ action: 'click', id }] }]
      : ['expect', { checks: [{ check: 'see', text: 'Welcome' }], done: true }];
  const call = { id: name, type: 'function', function: { name, arguments: JSON.stringify(input) } };
  return { choices: [{ finish_reason: 'tool_calls', message: { role: 'assistant', tool_calls: [call] } }] };
}

export async function startSite() {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.url.startsWith('/v1/')) return response.end(JSON.stringify(completion(JSON.parse(body).messages)));
    response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { port, stop: () => server.close().closeAllConnections() };
}
