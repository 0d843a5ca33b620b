// A real `surefoot serve`, with a small app to run against and two scripts in the place of models.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';

import { scratch, serve } from '../planners/harness.mjs';

/** It tries each way in which text could become markup, a request or a script. */
export const HOSTILE = "</script><img src=/hit onerror=document.title='hit'><b>bold</b><style>*{display:none}</style>";

const PAGE = `<!doctype html><title>Notes</title><h1>Notes</h1><button id=save>Save</button><p id=out></p><script>
save.onclick = async () => {
  const answer = await fetch('/api/notes' + location.search, { method: 'POST', body: '{"note":"Buy milk"}', headers: { 'content-type': 'application/json' } });
  out.textContent = await answer.json();
};
</script>`;

/** @type {(title: string, address: string) => string} */
export const saving = (title, address) =>
  `# ${title}\n\n1. Go to "${address}"\n2. Click "Save"\n3. Expect to see "Saved"\n`;

/** Under `?flaky=NAME`, every third save of that name fails. */
function startApp() {
  /** @type {Map<string, number>} */
  const saves = new Map();
  return serve(({ path }) => {
    const { pathname, searchParams } = new URL(path, 'http://notes.test');
    if (pathname !== '/api/notes') return { html: PAGE };
    if (searchParams.has('hostile')) return { status: 500, json: HOSTILE };
    const name = searchParams.get('flaky');
    saves.set(name, (saves.get(name) ?? 0) + 1);
    return name && saves.get(name) % 3 === 0 ? { status: 500, json: 'The disk is full' } : { json: 'Saved' };
  });
}

/** `careful` is told how to save a note, and `hasty` gives up. */
function startModels() {
  return serve(({ body: { model, messages } }) => {
    const id = Number(messages[1].content.match(/#(\d+) "Save"/)?.[1]);
    const act = ['act', { steps: [{ action: 'click', id }] }];
    const check = ['expect', { checks: [{ check: 'see', text: 'Saved' }], done: true }];
    const [name, input] = model === 'hasty' ? ['give_up', { reason: 'Too hard.' }] : messages.length > 2 ? check : act;
    const call = {
      id: `call-${messages.length}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    };
    const choice = {
      index: 0,
      finish_reason: 'tool_calls',
      message: { role: 'assistant', content: '', tool_calls: [call] },
    };
    return { json: { choices: [choice], usage: { prompt_tokens: 1000, completion_tokens: 50 } } };
  });
}

/** @type {(folder: string, key: string) => Promise<{ url: string, stop: () => Promise<unknown> }>} */
async function startSurefoot(folder, key) {
  const words = ['serve', '--listen', '127.0.0.1:0', '--data', join(folder, 'data'), '--allow', 'http://127.0.0.1:*'];
  const env = { ...process.env, SUREFOOT_ADMIN_KEY: key };
  const server = spawn(process.env.SUREFOOT, words, { cwd: folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  server.stderr.on('data', (text) => (log = (log + text).slice(-4000)));
  const stop = async () => server.kill() && once(server, 'exit');
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/^Listening on (\S+)/)?.[1];
    if (url) return { url, stop };
  }
  throw new Error(`surefoot serve did not start: ${log}`);
}

export async function startRig() {
  const [folder, key] = [scratch(), `sf_${randomBytes(24).toString('hex')}`];
  const [app, models, { url, stop }] = await Promise.all([startApp(), startModels(), startSurefoot(folder, key)]);

  /** @type {(method: string, path: string, body?: object) => Promise<any>} */
  async function api(method, path, body) {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    const response = await fetch(`${url}/api/v1/${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  }

  /** Stores a journey, runs it to the end, and returns its runs. @type {(text: string, repeats: number) => Promise<any[]>} */
  async function run(text, repeats) {
    const journey = await api('POST', 'journeys', { text });
    const { id } = await api('POST', 'jobs', { journey: journey.id, environment: 'notes', repeats });
    while (!(await api('GET', `jobs/${id}`)).finished) await setTimeout(100);
    return (await api('GET', `jobs/${id}/runs`)).items;
  }

  /** What both suites start from. */
  async function furnish() {
    await api('PUT', 'environments/notes', { base_url: app });
    const text = 'version = 1\n[actions.save]\nmethod = "POST"\nroute = "/api/notes"\ndecision = "approve"\n';
    await api('PUT', 'policies/ask-first', { text });
    for (const model of ['careful', 'hasty']) {
      const prices = { input: 2, output: 10 };
      await api('PUT', `planners/${model}`, { provider: 'openai-compatible', model, base_url: `${models}/v1`, prices });
    }
    await api('POST', 'journeys', { text: saving('Save a note', '/') });
    await api('POST', 'journeys', {
      text: '# Reach a goal\n\n1. Go to "/"\n2. Keep the note for later\n3. Expect to see "Saved"\n',
    });
    return run(saving('Save on a full disk', '/?flaky=disk'), 3);
  }

  return { url, app, key, folder, api, run, furnish, stop };
}
