import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hang, reply } from '../support/model/index.ts';
import { never, PIXEL, processesWith, put, setUp, soul, temporary } from './fixture.ts';

const brain = { soul, system: 'You are the Brain.' };
const talk = (request) =>
  request.messages.filter(({ role }) => role !== 'system').map(({ role, text }) => `${role}: ${text}`);

test('a turn is one small model call with no tools, and the next one remembers it', async () => {
  const { agents, model } = await setUp(({ last }) => reply(`heard ${last}`));
  const session = agents.open(brain);
  expect(await session.ask({ text: 'one' }, never)).toMatchObject({ ok: true, text: reply('heard one'), denied: [] });
  await session.ask({ text: 'two' }, never);
  expect(model.requests).toHaveLength(2);
  expect(model.requests[0]).toMatchObject({ tools: [], system: expect.stringContaining(brain.system) });
  expect(model.requests[0].bytes).toBeLessThan(2000);
  expect(talk(model.requests[1])).toEqual(['user: one', `assistant: ${reply('heard one')}`, 'user: two']);
  expect(session.alive()).toBe(true);
});

test('each turn reports its own cost and the size of its context', async () => {
  const { agents } = await setUp(() => ({ text: 'ok', usage: { input: 1000, cacheRead: 500, output: 10 } }));
  const session = agents.open(brain);
  const first = await session.ask({ text: 'one' }, never);
  const second = await session.ask({ text: 'two' }, never);
  expect(first.usage.usd).toBeGreaterThan(0);
  expect(second.usage).toEqual({ usd: expect.closeTo(first.usage.usd, 9), contextTokens: 1500 });
});

test('text arrives whole and stays text, in both directions', async () => {
  const { agents, banto } = await setUp(({ last }) => last);
  const session = agents.open(brain);
  const texts = ['/clear', `see @${join(banto, '.env')}`, '!ls', 'a\u2028b\u2029c\r\nd', '番頭🙂'.repeat(50_000)];
  for (const text of texts) expect(await session.ask({ text }, never)).toMatchObject({ text });
});

test('a system prompt too large for a command line, and an image, reach the model', async () => {
  const { agents, model } = await setUp();
  const system = 'rule '.repeat(60_000).trim();
  await agents.open({ soul, system }).ask({ text: '', images: [{ mediaType: 'image/png', data: PIXEL }] }, never);
  expect(model.requests[0].system.endsWith(system)).toBe(true);
  expect(model.requests[0].images).toEqual([{ mediaType: 'image/png', data: PIXEL }]);
});

test('history becomes real turns, with no model call', async () => {
  const { agents, model } = await setUp();
  const history = Array.from({ length: 20 }, (_, n) => ({ input: `q${n}`, reply: `a${n}` }));
  await agents.open({ ...brain, history }).ask({ text: 'now' }, never);
  expect(model.requests.map(talk)).toEqual([
    [...history.flatMap((turn) => [`user: ${turn.input}`, `assistant: ${turn.reply}`]), 'user: now'],
  ]);
});

test.for([
  [undefined, /sonnet/],
  ['haiku', /haiku/],
])('a soul with the model %s runs on %s', async ([name, expected]) => {
  const { agents, model } = await setUp();
  await agents.open({ ...brain, soul: { ...soul, model: name } }).ask({ text: 'hi' }, never);
  expect(model.requests[0].model).toMatch(expected);
});

test('with no credential, the failure names both settings and nothing is called', async () => {
  const { agents, model, run } = await setUp(undefined, { env: { ANTHROPIC_API_KEY: '' } });
  const detail = expect.stringMatching(/AGENT_ANTHROPIC_API_KEY.*AGENT_CLAUDE_CODE_OAUTH_TOKEN/);
  expect(await agents.open(brain).ask({ text: 'hi' }, never)).toMatchObject({
    failure: { kind: 'credentials', detail },
  });
  expect(await run()).toMatchObject({ failure: { kind: 'credentials', detail } });
  expect(model.requests).toEqual([]);
});

test('aborting a hung turn ends the CLI and removes its home', async () => {
  const { agents, model, settings } = await setUp(hang);
  const stop = new AbortController();
  const session = agents.open(brain);
  const outcome = session.ask({ text: 'hi' }, stop.signal);
  await model.waitFor();
  expect(processesWith(settings.scratch)).not.toEqual([]);
  stop.abort();
  expect(await outcome).toMatchObject({ failure: { kind: 'aborted' } });
  expect([session.alive(), processesWith(settings.scratch), readdirSync(settings.scratch)]).toEqual([false, [], []]);
});

test('a CLI that dies is a crash that quotes its last words', async () => {
  const claude = put(join(temporary(), 'claude'), '#!/bin/sh\necho not json; echo "out of memory" >&2; exit 3');
  const { agents } = await setUp(undefined, { cli: { claude } });
  const { failure } = await agents.open(brain).ask({ text: 'hi' }, never);
  expect(failure).toEqual({ kind: 'crashed', detail: expect.stringMatching(/code 3.*out of memory/) });
});
