// Real PostgreSQL, NATS and SeaweedFS, on loopback and in a folder of their own.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { family } from '../bench/usage.mjs';
import { Process, until } from './process.mjs';

const execute = promisify(execFile);
const HOST = '127.0.0.1';
const BUCKET = 'artifacts';
const password = () => randomBytes(16).toString('hex');

/**
 * Below the range that the kernel gives to clients, so that none takes a service's port while that is down.
 * @type {Set<number>}
 */
const given = new Set();

export async function freePort() {
  for (;;) {
    const [port, server] = [12_000 + Math.floor(Math.random() * 18_000), createServer()];
    const isFree = await once(server.listen(port, HOST), 'listening').catch(() => false);
    await new Promise((closed) => server.close(closed));
    if (isFree && given.size < given.add(port).size) return port;
  }
}

/** PostgreSQL refuses to run as root. */
async function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const id = async (/** @type {string} */ flag) => Number((await execute('id', [flag, 'nobody'])).stdout);
  return { uid: await id('-u'), gid: await id('-g') };
}

/** @param {string} folder */
async function postgres(folder) {
  const program = (/** @type {string} */ name) => join(process.env.POSTGRES_BIN ?? '', name);
  const [home, port, user, secret] = [join(folder, 'postgres'), await freePort(), await unprivileged(), password()];
  mkdirSync(home);
  writeFileSync(join(home, 'password'), secret);
  if (user.uid) chownSync(home, user.uid, user.gid);
  const options = { ...user, cwd: home };
  const setUp = '-D data -U surefoot --pwfile password --auth scram-sha-256 -E UTF8 --locale C --no-sync';
  await execute(program('initdb'), setUp.split(' '), options);
  const settings = [`listen_addresses=${HOST}`, 'unix_socket_directories=', 'max_connections=300'];
  const words = ['-D', 'data', '-p', `${port}`, ...settings.flatMap((setting) => ['-c', setting])];
  const server = new Process(join(folder, 'postgres.log'), program('postgres'), words, options, 'SIGQUIT');
  const url = (name = 'postgres') => `postgres://surefoot:${secret}@${HOST}:${port}/${name}`;
  /** The rows, as objects. @param {string} address @param {string} query @returns {Promise<any[]>} */
  const rows = async (address, query) =>
    JSON.parse((await sql(address, `SELECT json_agg(it) FROM (${query}) it`)).stdout.trim() || '[]');
  const sql = (/** @type {string} */ address, /** @type {string} */ text) =>
    execute(program('psql'), ['-XAtc', text, address], { maxBuffer: 1 << 28 });
  const ready = () => until('PostgreSQL', () => sql(url(), 'SELECT 1'));
  await ready();
  return {
    server,
    url,
    rows,
    sql,
    psql: program('psql'),
    /** Its children go too, as when a machine dies. */
    async crash() {
      server.child.kill('SIGSTOP');
      for (const child of family(server.child.pid).slice(1)) process.kill(child, 'SIGKILL');
      await server.stop('SIGKILL');
    },
    /** It refuses to start until the last of its old children has been collected. */
    async restart() {
      const isRunning = () => server.child.exitCode === null && server.child.signalCode === null;
      await until('PostgreSQL', async () => (isRunning() ? sql(url(), 'SELECT 1') : server.start()), 200);
    },
  };
}

/** @param {string} folder */
async function nats(folder) {
  const [home, port, secret] = [join(folder, 'nats'), await freePort(), password()];
  const words = `--jetstream --addr ${HOST} --port ${port} --user surefoot --pass ${secret} --store_dir`.split(' ');
  const server = new Process(join(folder, 'nats.log'), process.env.NATS_SERVER ?? 'nats-server', [...words, home]);
  await until('NATS', () => server.output().includes('Server is ready'));
  return { server, url: `nats://surefoot:${secret}@${HOST}:${port}`, wipe: () => rmSync(home, { recursive: true }) };
}

/** @param {string} folder */
async function seaweed(folder) {
  const [home, accessKey, secretKey] = [join(folder, 'seaweed'), 'surefoot', password()];
  mkdirSync(home);
  const identity = { name: accessKey, credentials: [{ accessKey, secretKey }], actions: ['Admin', 'Read', 'Write'] };
  writeFileSync(join(home, 's3.json'), JSON.stringify({ identities: [identity] }));
  /** @type {Record<string, string | number>} */
  const flags = {
    'master.telemetry': 'false',
    ip: HOST,
    'ip.bind': HOST,
    dir: home,
    s3: 'true',
    's3.config': 's3.json',
    's3.port.iceberg': 0,
    's3.localSocket': join(home, 's3.sock'),
    'filer.localSocket': join(home, 'filer.sock'),
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 1024,
    'volume.max': 32,
    'volume.minFreeSpace': '100MiB',
  };
  for (const part of ['master', 'volume', 'filer', 's3'])
    for (const port of ['port', 'port.grpc']) flags[`${part}.${port}`] = await freePort();
  const words = ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)];
  const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home } };
  const server = new Process(join(folder, 'seaweed.log'), process.env.WEED ?? 'weed', words, options);
  // To the filer, a bucket is a folder. The first file in it also makes its volumes.
  const [filer, endpoint] = ['filer', 's3'].map((part) => `http://${HOST}:${flags[`${part}.port`]}`);
  const first = { method: 'PUT', body: 'x'.repeat(4096) };
  await until('SeaweedFS', async () => (await fetch(`${filer}/buckets/${BUCKET}/first`, first)).ok, 200);
  await until("SeaweedFS's S3", () => fetch(endpoint), 200);
  return {
    server,
    env: { AWS_ENDPOINT_URL: endpoint, AWS_ACCESS_KEY_ID: accessKey, AWS_SECRET_ACCESS_KEY: secretKey },
  };
}

/** @typedef {Awaited<ReturnType<typeof startServices>>} Services */

/** @param {string} folder */
export async function startServices(folder) {
  const [database, queue, storage] = await Promise.all([postgres(folder), nats(folder), seaweed(folder)]);
  return {
    database,
    queue,
    storage,
    /** What the Rust tests read. */
    testEnv: {
      ...storage.env,
      SUREFOOT_TEST_FLEET: database.psql,
      SUREFOOT_TEST_DATABASE: database.url(),
      SUREFOOT_TEST_QUEUE: queue.url,
      SUREFOOT_TEST_BUCKET: BUCKET,
    },
    /** The variables for a new installation. @param {string} name */
    async installation(name) {
      await database.sql(database.url(), `CREATE DATABASE ${name}`);
      return {
        ...storage.env,
        SUREFOOT_DATABASE: database.url(name),
        SUREFOOT_QUEUE: queue.url,
        SUREFOOT_ARTIFACTS: `s3://${BUCKET}/${name}`,
        SUREFOOT_MASTER_KEY: password(),
      };
    },
  };
}
