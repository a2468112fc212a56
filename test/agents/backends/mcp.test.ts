import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { steps, tool } from '../../support/model/index.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { noAccess, put, setUp } from '../fixture.ts';

beforeEach(needBubblewrap);

const MCP_SERVER = `
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'app', version: '1' } },
    'tools/list': { tools: [{ name: 'draw', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: ['drawn in', process.env.INK, process.env.PEN_TOKEN].join(' ') }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'Unknown method' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});`;

async function draw(backend, changes = {}, entry = {}) {
  const { run, root, on } = await setUp(steps(tool('mcp__design_app__draw', {}), ({ results }) => results[0].text));
  const args = [put(join(root, 'mcp/server.cjs'), MCP_SERVER)];
  const server = entry.url ? entry : { command: process.execPath, args, env: { INK: '${SHADE}' }, ...entry };
  const access = { ...noAccess, env: { SHADE: 'red', PEN_TOKEN: 'pen' }, mcp: { 'design.app': server } };
  return run({ soul: on(backend, changes), access });
}

test.for([['claude'], ['codex'], ['codex', 'gpt-5.5']])(
  "on %s %s a resource's MCP server runs from the hidden home, with the resource's variables",
  async ([backend, model]) => {
    expect(await draw(backend, { model })).toMatchObject({
      text: expect.stringContaining('drawn in red pen'),
      denied: [],
    });
  },
);

test.for([
  ['claude', 'mcp__design_app'],
  ['claude', 'mcp__design_app__draw'],
  ['codex', 'mcp__design_app'],
  ['codex', 'mcp__design_app__draw'],
])('on %s a soul can forbid %s', async ([backend, rule]) => {
  expect(await draw(backend, { disallowedTools: [rule] })).toMatchObject({
    text: expect.not.stringContaining('drawn'),
  });
});

test.for([
  ['codex', { type: 'sse', url: 'http://localhost/sse' }, /design.app.*stdio and streamable HTTP/],
  ['codex', { command: '/bin/false' }, /design_app/],
  ['command', {}, /design.app.*another backend/],
])('on %s the server %j is refused by name', async ([backend, entry, reason]) => {
  expect((await draw(backend, {}, entry)).failure.detail).toMatch(reason);
});
