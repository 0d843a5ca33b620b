import { WebSocketServer } from 'ws';

/**
 * Serves `/api/live`, and returns the function that publishes an event to a tenant.
 * @param {import('node:http').Server} server
 * @param {import('./accounts.mjs').Accounts<unknown>} accounts
 * @returns {(tenant: string, event: object) => void}
 */
export function serveSockets(server, accounts) {
  const sockets = new WebSocketServer({ server, path: '/api/live' });
  // The HTTP server's errors are repeated here, and are reported there.
  sockets.on('error', () => {});
  const requests = new WeakMap();
  sockets.on('connection', (socket, request) => {
    socket.on('error', () => socket.terminate());
    requests.set(socket, request);
    if (accounts.loginOf(request)) socket.send(JSON.stringify({ type: 'ready' }));
    else socket.close(4401, 'Session expired');
  });
  return (tenant, event) => {
    for (const socket of sockets.clients) {
      const login = accounts.loginOf(requests.get(socket));
      if (!login) socket.close(4401, 'Session expired');
      else if (login.user.tenant === tenant) socket.send(JSON.stringify(event));
    }
  };
}
