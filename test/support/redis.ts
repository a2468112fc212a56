import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, type TestContext } from 'vitest';

const hasRedis = spawnSync('redis-server', ['--version']).status === 0;
const why = 'redis-server is not installed';
const skipped = !hasRedis && process.env.CI !== 'true';
if (skipped) process.stderr.write(`\nSKIPPING the tests of workers, as ${why}\n`);

/** Give it to `beforeEach` where Redis is needed. Without that the tests are skipped, or under CI=true fail. */
export function needRedis({ skip }: Pick<TestContext, 'skip'>): void {
  if (skipped) skip(why);
  if (!hasRedis) throw new Error(why);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A real Redis on loopback for one test, with a password and no persistence. With `tls`, it speaks nothing else. */
export async function startRedis({ tls = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'banto-redis-'));
  const [ca, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const port = await freePort();
  const password = 'made-up-redis-password';
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=redis';
  const made = ['-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', ca];
  if (tls) execFileSync('openssl', [...request.split(' '), ...made], { stdio: 'ignore' });
  const secure = { port: 0, 'tls-port': port, 'tls-cert-file': ca, 'tls-key-file': key, 'tls-auth-clients': 'no' };
  const settings = { bind: '127.0.0.1', dir: folder, save: '', requirepass: password, ...(tls ? secure : { port }) };
  let server: ChildProcess | undefined;

  async function start() {
    const child = (server = spawn(
      'redis-server',
      Object.entries(settings).flatMap(([name, value]) => [`--${name}`, `${value}`]),
    ));
    await new Promise((resolve, reject) => {
      let output = '';
      child.stdout.on('data', (chunk) => (output += chunk).includes('Ready to accept') && resolve(true));
      child.once('exit', () => reject(new Error(output)));
    });
  }
  async function kill() {
    if (server?.kill('SIGKILL')) await once(server, 'exit');
  }
  onTestFinished(async () => {
    await kill();
    rmSync(folder, { recursive: true });
  });
  await start();

  const url = `${tls ? 'rediss' : 'redis'}://:${password}@127.0.0.1:${port}`;
  const env: Record<string, string> = { BANTO_REDIS_URL: url, ...(tls && { BANTO_REDIS_CA: ca }) };
  return { url, password, env, start, kill };
}
