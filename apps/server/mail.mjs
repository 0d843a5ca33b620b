/**
 * Sends through Mailpit's API: https://mailpit.axllent.org/docs/api-v1/
 * @param {string} mailpit
 * @param {{ user: import('./types.js').User, token: string }} reset
 * @param {string} origin The app's.
 */
export async function sendResetLink(mailpit, { user, token }, origin) {
  const link = `${origin}/reset?from=email&token=${token}`;
  const response = await fetch(new URL('/api/v1/send', mailpit), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      From: { Email: 'accounts@altitude.test' },
      To: [{ Email: user.email, Name: user.name }],
      Subject: 'Reset your password',
      Text: `Hello ${user.name},\n\nChoose a new password at ${link}\n`,
      HTML: `<h1><a href="${origin}/">Altitude</a></h1><p>Hello ${user.name},</p>
        <p><a href="${link.replace('&', '&amp;')}">Choose a new password</a></p>`,
    }),
  });
  if (!response.ok) throw new Error(`Mailpit answered ${response.status}`);
}
