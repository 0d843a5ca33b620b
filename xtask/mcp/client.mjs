// The official MCP client completes a task on Altitude over each transport, and the journey that it saves passes.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

import { startApp, startServer } from '../common/servers.mjs';

const surefoot = resolve(process.env.SUREFOOT);
const project = mkdtempSync(join(tmpdir(), 'surefoot-mcp-'));
const env = {
  PATH: process.env.PATH,
  SUREFOOT_KEY: 'a key that only this check ever uses',
  SUREFOOT_SECRET_PASSWORD: 'correct-horse',
};
/** @type {import('../common/servers.mjs').Server[]} */
const servers = [];

/** @param {string} name @param {Parameters<Client['connect']>[0]} transport @param {string} app */
async function completeTask(name, transport, app) {
  const client = new Client({ name: 'surefoot-check', version: '1' });
  await client.connect(transport);
  let seen = '';
  /** @type {(tool: string, args?: Record<string, unknown>) => Promise<any>} */
  const call = async (tool, args = {}) => {
    /** @type {any} */
    const result = await client.callTool({ name: tool, arguments: args });
    assert.ok(!result.isError, `${tool} ${JSON.stringify(args)}: ${result.content[0].text}`);
    seen += `${result.content[0].text}\n`;
    return { ...result.structuredContent, content: result.content };
  };
  // It knows the page only from the views, as a model does.
  const id = async (/** @type {string} */ words) => {
    const latest = () => [...seen.matchAll(new RegExp(`(#\\d+) "${words}[ *]*"`, 'g'))].at(-1)?.[1];
    if (!latest()) await call('look', { find: words });
    return latest() ?? assert.fail(`no view has "${words}":\n${seen}`);
  };
  const act = (/** @type {string[]} */ ...steps) => call('act', { steps });

  try {
    const { tools } = await client.listTools();
    assert.ok(tools.length <= 10 && tools.every((tool) => tool.description));
    await call('open', { url: '/login', goal: 'Create a project' });
    const { receipts } = await act(
      `Fill in ${await id('Email')} with "ada@{{unique}}.test"`,
      `Fill in ${await id('Password')} with "{{secret.password}}"`,
      `Click ${await id('Sign in')}`,
    );
    assert.equal(receipts[2].sentence, 'Click the "Sign in" button');
    await act(`Click ${await id('Projects')}`);
    await act(`Click ${await id('New project')}`);
    await act(`Fill in ${await id('Name')} with "Lighthouse {{unique}}"`);
    await act(`Click ${await id('Save')}`);
    await call('expect', {
      steps: ['Expect a POST request to "/api/projects" to answer 201', 'Expect to see "Lighthouse {{unique}}"'],
    });
    const path = `journeys/${name}.md`;
    const { journey } = await call('save', { path });
    assert.doesNotMatch(journey, /#\d|127\.0\.0\.1/);
    const { verdict, bundle } = await call('finish');
    assert.ok(verdict === 'pass' && existsSync(join(bundle, 'summary.json')));
    assert.equal((await call('run', { path })).verdict, 'pass');
    assert.ok(!seen.includes(env.SUREFOOT_SECRET_PASSWORD));
    execFileSync(surefoot, ['run', path, '--base-url', app], { cwd: project, env, stdio: 'inherit' });
    console.log(`ok   the task and its journey, over ${name}`);
  } finally {
    await client.close();
  }
}

try {
  servers.push(await startApp('altitude'));
  const app = servers[0].url;
  const args = ['mcp', '--base-url', app];
  await completeTask('stdio', new StdioClientTransport({ command: surefoot, args, cwd: project, env }), app);
  servers.push(await startServer(surefoot, [...args, '--http', '0'], { cwd: project, env }));
  await completeTask('http', new StreamableHTTPClientTransport(new URL(servers[1].url)), app);
} finally {
  await Promise.all(servers.map((server) => server.stop()));
  rmSync(project, { recursive: true, force: true });
}
