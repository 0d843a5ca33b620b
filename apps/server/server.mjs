import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Accounts } from './accounts.mjs';
import { loadAssets } from './assets.mjs';
import { APPS, distOf } from './catalog.mjs';
import { HttpError, matchRoute, readBody } from './http.mjs';
import { sendResetLink } from './mail.mjs';
import { serveSockets } from './sockets.mjs';

const SLOW_MS = 1200;

/**
 * @param {unknown} error
 * @returns {import('./types.js').Reply}
 */
function errorReply(error) {
  if (error instanceof HttpError) return { status: error.status, json: { error: error.message } };
  console.error(error);
  return { status: 500, json: { error: 'Something went wrong' } };
}

/**
 * Serves one app on the loopback address, and returns its URL.
 * @param {{ name: string, port: number, bugs: Set<string>, slow?: RegExp, record?: string, mailpit?: string }} options
 */
export async function startServer({ name, port, bugs, slow, record, mailpit }) {
  const app = /** @type {import('./types.js').App<unknown>} */ (APPS.get(name));
  const accounts = new Accounts(name, app);
  const asset = loadAssets(distOf(name), bugs);
  const server = createServer({ keepAliveTimeout: 120_000 });
  const publish = serveSockets(server, accounts);

  /**
   * @param {import('node:http').IncomingMessage} request
   * @param {Record<string, unknown>} body
   * @returns {Promise<import('./types.js').Reply>}
   */
  async function answer(request, body) {
    const { pathname, searchParams: query } = new URL(request.url ?? '/', 'http://127.0.0.1');
    if (!pathname.startsWith('/api/')) return asset(pathname);
    const line = `${request.method} ${pathname}`;
    const login = accounts.loginOf(request);
    if (line === 'GET /api/me') return { json: login?.user ?? null };
    if (line === 'POST /api/login') return accounts.signIn(body);
    if (line === 'POST /api/logout') {
      if (!bugs.has('logout-keeps-login')) accounts.signOut(request);
      return { json: null };
    }
    if (line === 'POST /api/password-resets') {
      if (!mailpit) throw new HttpError(503, 'Email is not set up');
      const reset = accounts.beginReset(body);
      // As from a queue, the email leaves after the answer, which is the same whether or not the person exists.
      if (reset)
        sendResetLink(mailpit, reset, `http://127.0.0.1:${request.socket.localPort}`).catch(console.error);
      return { status: 202 };
    }
    if (line === 'PUT /api/password') return accounts.endReset(body);
    if (!login) throw new HttpError(401, 'Session expired');
    const { user, data } = login;
    const { handler, params } = matchRoute(app.routes, line);
    return handler({
      data,
      user,
      params,
      query,
      body,
      bug: (bug) => bugs.has(bug),
      publish: (event) => publish(user.tenant, event),
      revokeLogins: () => accounts.revoke(user.email),
    });
  }

  server.on('request', async (request, response) => {
    let body = {};
    const reply = readBody(request).then((read) => answer(request, (body = read)));
    const { status = 200, json = null, text, headers } = await reply.catch(errorReply);
    const { method, url } = request;
    if (record) appendFileSync(record, `${JSON.stringify({ method, url, body, status })}\n`);
    // Serialised first, so that a slow answer is also a stale one.
    const payload = text ?? JSON.stringify(json);
    if (slow?.test(`${request.method} ${request.url}`)) await sleep(SLOW_MS);
    response.writeHead(status, {
      'content-type': 'application/json',
      'cache-control': 'no-store',
      ...headers,
    });
    response.end(payload);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
}
