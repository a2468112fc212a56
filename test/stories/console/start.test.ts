import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { reply } from '../../support/model/index.ts';
import { open, prepare } from '../story.ts';
import { call, run } from './calls.ts';

/** Keeps a port taken for one test. One that is taken already will do as well. */
async function occupy(port: number): Promise<number> {
  const server = createServer().listen(port, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening').catch(() => {});
  return server.address()?.port ?? port;
}

test('when the default port is taken, another is used and named', async () => {
  await occupy(3100);
  const banto = await open({ consoleOnly: true, env: { BANTO_PORT: '' } });
  await expect.poll(banto.output).toContain(`Port 3100 is taken, so this is on ${new URL(banto.link()).port}.`);
  expect((await call(banto, 'GET /health')).json).toEqual({ status: 'ok', discord: 'off', model: 'ready' });
});

test('a chosen port that is taken stops the start', async () => {
  const port = await occupy(0);
  const banto = await prepare({ consoleOnly: true, env: { BANTO_PORT: String(port) } });
  expect(await run(banto, ['start'])).toMatchObject({
    code: 1,
    err: expect.stringMatching(`^BANTO_PORT: port ${port} is in use.*\n$`),
  });
});

test.each([
  ['a wrong BANTO_CLAUDE', { consoleOnly: true, env: { BANTO_CLAUDE: '/nowhere/claude' } }],
  ['no CLI while Discord is set up', { path: '/nowhere', env: { BANTO_CLAUDE: '' } }],
])('%s stops the start, and leaves scripts no address to send the token to', async (_name, setup) => {
  const banto = await prepare(setup);
  expect(await run(banto, ['start'])).toMatchObject({
    code: 1,
    err: expect.stringMatching(/^Claude Code was not found.*BANTO_CLAUDE/),
  });
  expect(existsSync(join(banto.folder, '.banto/api.json'))).toBe(false);
});

test('with no credentials, banto send --wait says why there is no answer', async () => {
  const banto = await open({ consoleOnly: true, env: { AGENT_ANTHROPIC_API_KEY: '' } });
  expect(await run(banto, ['send', '--wait', 'hello'])).toMatchObject({
    code: 1,
    err: expect.stringContaining('credentials'),
  });
});

test('at the daily cap, health and banto send --wait say that the model is held', async () => {
  const banto = await open({ consoleOnly: true, yaml: 'limits: { usd_per_day: 0.05 }' });
  banto.agents.brain = () => ({ text: reply('That was dear.'), usage: { input: 60_000 } });
  expect(await run(banto, ['send', '--wait', 'one'])).toMatchObject({ code: 0, out: 'That was dear.\n' });
  expect(await run(banto, ['send', '--wait', 'two'])).toMatchObject({ code: 1, err: expect.stringContaining('cap') });
  expect((await call(banto, 'GET /health')).json).toMatchObject({ status: 'degraded', model: 'held' });
});

test('a full queue refuses a message, and the same key is taken once there is room', async () => {
  const banto = await open({ consoleOnly: true, env: { AGENT_ANTHROPIC_API_KEY: '' } });
  const send = (key) => call(banto, 'POST /send', { body: { message: 'hi' }, headers: { 'idempotency-key': key } });
  let sent = 0;
  while (sent < 600 && (await send(`key-${sent}`)).status === 202) sent++;
  expect((await send(`key-${sent}`)).status).toBe(429);
  await banto.stop();
  await banto.start({ AGENT_ANTHROPIC_API_KEY: banto.model.env.ANTHROPIC_API_KEY });
  await expect.poll(async () => (await send(`key-${sent}`)).json.status).toBe('taken');
});
