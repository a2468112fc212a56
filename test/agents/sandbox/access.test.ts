import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { steps, tool } from '../../support/model/index.ts';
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

const MCP_SERVER = `
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'app', version: '1' } },
    'tools/list': { tools: [{ name: 'draw', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: 'drawn in ' + process.env.INK }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'Unknown method' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});`;

test("a resource's MCP server runs from the hidden home, and its tools are allowed", async () => {
  const { run, model, root } = await setUp(steps(tool('mcp__design_app__draw', {}), ({ results }) => results[0].text));
  const server = {
    command: process.execPath,
    args: [put(join(root, 'mcp/server.cjs'), MCP_SERVER)],
    env: { INK: 'red' },
  };
  const outcome = await run({ access: { ...noAccess, mcp: { 'design.app': server } } });
  expect(model.requests[0].tools).toContain('mcp__design_app__draw');
  expect(outcome).toMatchObject({ text: 'drawn in red', denied: [] });
});
