import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { needBubblewrap } from '../../support/sandbox.ts';
import { noAccess, put, setUp, temporary } from '../fixture.ts';

beforeEach(needBubblewrap);

// It answers only once the caller has finished, which a bridge has to pass on.
async function serve(where) {
  const server = createServer({ allowHalfOpen: true }, (socket) =>
    socket.resume().on('end', () => socket.end('reached')),
  );
  await once(server.listen(where), 'listening');
  onTestFinished(() => void server.close());
  return server.address();
}

const CALLER = `#!${process.execPath}
const to = process.argv[2];
require('node:net').connect(to.startsWith('/') ? { path: to } : { host: '127.0.0.1', port: Number(to) })
  .on('error', () => console.log('closed')).on('data', (data) => console.log(String(data))).end();`;

async function withCaller() {
  const bin = join(temporary(), 'tools');
  put(join(bin, 'call'), CALLER);
  return setUp(undefined, { inherited: { PATH: `${bin}:/usr/bin:/bin` } });
}

test("a resource's variable, socket and port reach only its holder", async () => {
  const { shell, root } = await withCaller();
  const socket = join(root, 'app.sock');
  await serve({ path: socket });
  const [{ port }, { port: other }] = [
    await serve({ host: '127.0.0.1', port: 0 }),
    await serve({ host: '127.0.0.1', port: 0 }),
  ];
  const command = `echo "token=$DESIGN_TOKEN"; call ${socket}; call ${port}; call ${other}`;
  const access = { ...noAccess, env: { DESIGN_TOKEN: 'abc' }, sockets: [socket], ports: [port] };
  const [holder, bystander] = await Promise.all([shell(command, { access }), shell(command)]);
  expect(holder).toBe('token=abc\nreached\nreached\nclosed');
  expect(bystander).toBe('token=\nclosed\nclosed\nclosed');
});

test('a job with network shares the network and resolver of the host', async () => {
  const { shell } = await withCaller();
  const { port } = await serve({ host: '127.0.0.1', port: 0 });
  const output = await shell(`call ${port}; wc -c < /etc/resolv.conf`, { network: true });
  expect(output).toBe(`reached\n${statSync('/etc/resolv.conf').size}`);
});
