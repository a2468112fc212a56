import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { bash, hold, reply, steps } from '../../support/model/index.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { open, prepare, spawning, summary, when } from '../story.ts';
import { doing, flat, pausing, printed } from './support.ts';

beforeEach(needBubblewrap);

const APP = 'resources: { app: { exclusive: true, mentions: [Illustrator] } }';

const MCP_SERVER = `for await (const line of (await import('node:readline')).createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const result = method === 'initialize'
    ? { ...params, capabilities: { tools: {} }, serverInfo: params.clientInfo }
    : { tools: [{ name: 'draw', inputSchema: { type: 'object' } }] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
}`;

test("only a resource's holder gets its variable, MCP server, socket and port", async () => {
  const banto = await prepare({ files: { 'mcp.mjs': MCP_SERVER }, env: { APP_TOKEN: 'made-up-app-token' } });
  const socket = join(banto.home, 'app.sock');
  const [byPort, bySocket] = [0, 1].map(() => createServer((_, response) => response.end()));
  await Promise.all(
    [byPort.listen(0, '127.0.0.1'), bySocket.listen(socket)].map((server) => once(server, 'listening')),
  );
  onTestFinished(() => [byPort, bySocket].forEach((server) => server.close()));
  const { port } = byPort.address() as AddressInfo;
  const mcp = { app: { command: process.execPath, args: [join(banto.workspace, 'mcp.mjs')] } };
  const app = { exclusive: true, env: ['APP_TOKEN'], mcp, sockets: [socket], ports: [port] };
  writeFileSync(join(banto.folder, 'banto.yaml'), JSON.stringify({ resources: { app } }));
  await banto.start();
  const ask = (name, where) => `curl -sfm 5 --noproxy '*' ${where} && echo ${name}`;
  banto.jobs['*'] = doing(
    `echo env:\${#APP_TOKEN}; ${ask('port', `127.0.0.1:${port}`)}; ${ask('socket', `--unix-socket ${socket} localhost`)}; true`,
  );
  await spawning(banto, { id: 'holder', resources: ['app'] }, { id: 'other' });

  await summary(banto);
  expect(['holder', 'other'].map((id) => printed(banto, id))).toEqual(['env:17\nport\nsocket', 'env:0']);
  expect(['holder', 'other'].map((id) => banto.requestsOf(id)[0].tools.includes('mcp__app__draw'))).toEqual([
    true,
    false,
  ]);
});

test('jobs and a person take an exclusive resource in the order in which they came, mentioned or declared', async () => {
  const banto = await open({ yaml: APP });
  const { discord } = banto;
  const a = pausing(banto, 'a');
  const card = await spawning(banto, { id: 'a', resources: ['app'] }, { id: 'b', prompt: 'Draw it in Illustrator' });
  expect(flat(card)).toMatch(/app exclusive: run in turn a, b.*resources app at prompt:1/);
  await a.reached();
  await discord.waitFor(/Job `b`.*next in line for `app`/);
  expect((await discord.command('hold', { resource: 'app', duration: '1h' })).content).toContain('Not yet');
  await spawning(banto, { id: 'c', resources: ['app'] });
  await discord.waitFor(/Job `c`.*number 3 in line/);
  expect(banto.requestsOf('b')).toEqual([]);

  a.finish();
  await discord.waitFor('It is your turn');
  await discord.waitFor(/Job `c`.*next in line/);
  expect([banto.requestsOf('b').length, banto.requestsOf('c').length]).toEqual([1, 0]);
  await discord.command('hold', { resource: 'app', duration: 'off' });
  await summary(banto, 'c');
});

test('a job that is blocked in company is suspect, and is checked again alone: by itself, or by a card if it had a resource', async () => {
  const banto = await open({ yaml: APP, files: { 'desktop/theirs.md': 'theirs' } });
  const { discord, model } = banto;
  const blocked = reply('It will not run.', { blocked: 'Scripts cannot run' });
  const company = pausing(banto, 'company');
  const plain = hold();
  banto.jobs.plain = steps(bash('rm desktop/theirs.md'), () => plain.answer);
  banto.jobs.user = () => blocked;
  await spawning(banto, { id: 'company' }, { id: 'plain' }, { id: 'user', resources: ['app'] });
  await model.waitFor(({ job, step }) => job === 'plain' && step === 1);
  banto.jobs.plain = () => reply('Nothing was wrong.');
  plain.release(blocked);

  await model.waitFor(({ job, last }) => !job && /Job plain says that it is blocked\. That is suspect/.test(last));
  await discord.waitFor(/`plain` tried to delete/);
  await discord.waitFor(/Job `plain`.*checked alone/);
  const card = await banto.card('again alone?');
  expect(banto.requestsOf('plain')).toHaveLength(2);
  company.finish();
  await discord.waitFor(/Verdict on `plain`: \*\*verified/);
  expect(banto.requestsOf('user')).toHaveLength(1);

  discord.react(card, '✅');
  await discord.waitFor(/Verdict on `user`: \*\*blocked, also when run alone/);
  expect(banto.requestsOf('user').map(({ messages }) => messages.some(({ role }) => role === 'assistant'))).toEqual([
    false,
    false,
  ]);
});

test('a job that is denied a tool and makes nothing is blocked, and repeats pause its schedule with one notice', async () => {
  const banto = await open({ souls: { narrow: '---\ntools: Bash(git *)\n---\nUse git.' } });
  const { discord } = banto;
  banto.jobs['*'] = steps(bash('touch report.md'), reply('Done.'));
  banto.agents.brain = when(
    ['Every job of this plan', reply('Noted.')],
    ['Your schedule', reply('Here it goes.', { spawn: [{ id: 'report', prompt: 'Report', soul: 'narrow' }] })],
    ['keep reporting', reply('Set.', { schedule: [{ id: 'often', when: '* * * * * *', prompt: 'Report' }] })],
  );
  discord.say('keep reporting');

  expect(flat(await discord.waitFor(/Verdict on `report`: \*\*blocked/))).toContain('tools denied: Bash');
  const notice = await discord.waitFor(/`often`.*paused/);
  expect(banto.pings().filter(({ content }) => content.includes('paused'))).toEqual([notice]);
  expect(new Set(banto.model.requests.flatMap(({ job }) => job ?? [])).size).toBe(3);
});
