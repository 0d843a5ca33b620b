import { UserManager } from 'oidc-client-ts';

const manager = new UserManager({
  authority: `http://localhost:${location.port}`,
  client_id: 'portal',
  redirect_uri: `${location.origin}/callback`,
  post_logout_redirect_uri: `${location.origin}/`,
  scope: 'openid email',
  loadUserInfo: true,
  automaticSilentRenew: false,
});

/** @param {string} text */
const report = (text) => (document.querySelector('[role=status]').textContent = text);

const SIGNED_OUT = {
  'Sign in here': () => manager.signinRedirect(),
  'Sign in with a popup': () => manager.signinPopup(),
};
const SIGNED_IN = {
  'Renew the token': () => manager.signinSilent().then(() => report('Token renewed')),
  'Sign out': () => manager.signoutRedirect(),
};

async function render() {
  const user = await manager.getUser();
  document.querySelector('h1').textContent = user ? `Hello ${user.profile.email}` : 'Nobody is signed in';
  const buttons = Object.entries(user ? SIGNED_IN : SIGNED_OUT).map(([textContent, action]) =>
    Object.assign(document.createElement('button'), {
      textContent,
      onclick: () => action().then(render, (error) => report(error.message)),
    }),
  );
  document.getElementById('actions').replaceChildren(...buttons);
}

if (location.pathname === '/callback') {
  await manager.signinCallback().catch((error) => report(error.message));
  history.replaceState(null, '', '/');
}
await render();
