// Debian's Redis and PostgreSQL, each on a loopback port and a temporary folder of its own.
import { execFile, execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const HOST = '127.0.0.1';

export async function startRedis(...settings: string[]) {
  const dir = mkdtempSync(join(tmpdir(), 'redis-'));
  const port = await freePort();
  const args = ['--bind', HOST, '--port', `${port}`, '--dir', dir, '--save', '', ...settings];
  const server = await serve('redis-server', args, { cwd: dir }, 'Ready to accept connections', 'SIGKILL');
  return { host: HOST, port, url: `redis://${HOST}:${port}`, ...server };
}

export async function startPostgres() {
  const versions = existsSync('/usr/lib/postgresql') ? readdirSync('/usr/lib/postgresql').map(Number) : [];
  if (versions.length === 0) throw new Error('These tests need the postgresql package');
  const bin = `/usr/lib/postgresql/${Math.max(...versions)}/bin`;
  const dir = mkdtempSync(join(tmpdir(), 'postgres-'));
  const options = { cwd: dir, env: { LC_ALL: 'C' }, ...unprivileged(dir) };

  const cluster = ['-D', dir, '--username=test', '--auth=trust', '--encoding=UTF8', '--no-sync'];
  await promisify(execFile)(`${bin}/initdb`, cluster, options).catch((error) => {
    rmSync(dir, { recursive: true, force: true });
    throw error;
  });
  const port = await freePort();
  const args = ['-D', dir, '-h', HOST, '-p', `${port}`, '-k', '', '-F'];
  const server = await serve(`${bin}/postgres`, args, options, 'ready to accept connections', 'SIGQUIT');
  return { config: { host: HOST, port, user: 'test', database: 'postgres', ssl: false }, ...server };
}

export async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** PostgreSQL refuses to run as root. */
function unprivileged(dir: string) {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres']));
  const owner = { uid: id('-u'), gid: id('-g') };
  chownSync(dir, owner.uid, owner.gid);
  return owner;
}

/** Resolves once the server prints `ready`. `crash` is the signal that ends it with no orderly shutdown. */
async function serve(
  program: string,
  args: string[],
  options: SpawnOptions & { cwd: string },
  ready: string,
  crash: NodeJS.Signals,
) {
  let end: (signal: NodeJS.Signals) => Promise<unknown>;
  const start = () =>
    new Promise<void>((resolve, reject) => {
      const server = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
      const closed = new Promise((done) => server.on('close', done));
      end = (signal) => (server.kill(signal), closed);
      let output = '';
      for (const stream of [server.stdout!, server.stderr!]) {
        stream.on('data', (chunk) => (output += chunk).includes(ready) && resolve());
      }
      server.on('error', (cause) => reject(new Error(`These tests need ${program}`, { cause })));
      void closed.then(() => reject(new Error(`${program} did not start:\n${output}`)));
    });
  /** Also removes its folder. */
  const stop = async () => {
    // For both servers, this signal does not wait for clients to leave.
    await end('SIGINT');
    rmSync(options.cwd, { recursive: true, force: true });
  };
  await start().catch(async (error) => {
    await stop();
    throw error;
  });
  return { stop, start, crash: () => end(crash) };
}
