// One port, two origins: the portal on 127.0.0.1 and the identity provider on localhost.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

const port = Number(process.argv[2]);
const portal = `http://127.0.0.1:${port}`;

const provider = new Provider(`http://localhost:${port}`, {
  clients: [
    {
      client_id: 'portal',
      token_endpoint_auth_method: 'none',
      grant_types: ['authorization_code', 'refresh_token'],
      redirect_uris: [`${portal}/callback`],
      post_logout_redirect_uris: [`${portal}/`],
    },
  ],
  claims: { email: ['email'] },
  clientBasedCORS: (_context, origin) => origin === portal,
  issueRefreshToken: () => true,
  findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, email: `${sub}@example.test` }) }),
});

// The provider's built-in pages import a font from the internet.
provider.use(async (context, next) => {
  await next();
  if (typeof context.body === 'string') context.body = context.body.replace(/@import url\(.*?\);/g, '');
});
const identify = provider.callback();

createServer((request, response) => {
  if (request.headers.host?.startsWith('localhost')) return identify(request, response);
  const [name, type] = request.url === '/main.js' ? ['main.js', 'text/javascript'] : ['index.html', 'text/html'];
  response.writeHead(200, { 'content-type': type }).end(readFileSync(`dist/${name}`));
}).listen(port, '127.0.0.1');
