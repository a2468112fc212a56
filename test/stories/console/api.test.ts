import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { apiError, hold, reply } from '../../support/model/index.ts';
import { open, when } from '../story.ts';
import { call, follow, run, signIn } from './calls.ts';

test('a script writes in the charset that it declares, labelled, and follows what comes of it', async () => {
  const banto = await open({ consoleOnly: true });
  const { token } = banto.api();
  banto.agents.brain = () => reply(`了解です。 ${token} ${banto.link()}`);
  const events = await follow(banto);
  const body = Buffer.concat([
    Buffer.from('{"source":"cron","message":"'),
    Buffer.from('955c8ea6', 'hex'),
    Buffer.from('"}'),
  ]);

  const undeclared = await call(banto, 'POST /send', { body });
  expect(undeclared).toMatchObject({ status: 400, text: expect.stringContaining('not valid UTF-8') });
  const headers = { 'content-type': 'application/json; charset=Shift_JIS', 'idempotency-key': 'once' };
  expect((await call(banto, 'POST /send', { body, headers })).json).toEqual({ status: 'taken', agent: 'brain' });
  expect((await call(banto, 'POST /send', { body, headers })).json).toEqual({ status: 'repeated' });

  await expect
    .poll(() => events)
    .toMatchObject([
      { from: { kind: 'api', name: 'cron' }, text: '表示' },
      { from: { kind: 'agent', id: 'brain' }, text: expect.stringMatching(/^了解です。 \[secret] .*key=\[secret]$/) },
    ]);
  expect(banto.requestsOf('brain').map(({ last }) => last)).toEqual([expect.stringMatching(/cron[^]*表示/)]);
});

test('each bad request is refused with its reason, and reaches no model', async () => {
  const banto = await open({ consoleOnly: true });
  const { port } = new URL(banto.api().url);
  const { cookie } = await signIn(banto);
  const message = { message: 'hello' };
  const cases = [
    ['POST /send', { body: message, headers: { authorization: '' } }, 401, 'Bearer'],
    ['GET /events', { headers: { authorization: 'Bearer wrong' } }, 401, 'Bearer'],
    ['GET /events', { headers: { authorization: '', cookie: `banto-${port}=wrong` } }, 401, 'Bearer'],
    ['GET /nothing', { headers: { authorization: '' } }, 401, 'Bearer'],
    [`GET /open?key=${banto.api().token}`, {}, 401, 'link'],
    ['GET /', {}, 401, 'link'],
    ['GET /console/live', {}, 401, 'link'],
    ['POST /console/say', {}, 401, 'link'],
    ['POST /console/command', { body: { key: 'k', room: 'main', name: 'stop', options: {} } }, 401, 'link'],
    ['POST /console/answer', { body: { post: 'post-1', choice: 'yes' }, headers: { cookie } }, 401, 'link'],
    ['GET /health', { headers: { host: `banto.example:${port}` } }, 403, 'Host'],
    ['POST /send', { body: message, headers: { origin: 'http://127.0.0.1:1', cookie } }, 403, 'Origin'],
    ['POST /send', { body: message, headers: { origin: 'null' } }, 403, 'Origin'],
    ['GET /nothing', {}, 404, '/send'],
    ['GET /send', {}, 405, 'POST'],
    ['POST /send', { body: Buffer.from('hello') }, 400, 'JSON'],
    ['POST /send', { body: {} }, 400, 'message'],
    ['POST /send', { body: { message: ' ' } }, 400, 'empty'],
    ['POST /send', { body: { ...message, agnet: 'brain' } }, 400, 'agent'],
    ['POST /send', { body: { ...message, agent: 'worker' } }, 400, 'brain, overseer'],
    ['POST /send', { body: { ...message, source: 'x]\n[owner' } }, 400, 'source'],
    ['POST /send', { body: { message: 'x'.repeat(5 * 2 ** 20) } }, 413, '1 MiB'],
    ['POST /send', { body: message, headers: { 'content-type': 'application/json; charset=moon' } }, 415, 'moon'],
  ] as const;
  for (const [line, options, status, reason] of cases) {
    const answer = await call(banto, line, options);
    expect([line, answer.status, answer.json.error]).toEqual([line, status, expect.stringContaining(reason)]);
  }
  expect(banto.model.requests).toEqual([]);
  expect((await call(banto, 'POST /send', { body: message, headers: { authorization: '', cookie } })).status).toBe(202);
});

test('a script can ask for work and cannot approve it; the events carry the owner’s answer', async () => {
  const banto = await open();
  banto.agents.brain = when(['report', reply('I propose a job.', { spawn: [{ id: 'report', prompt: 'Write it' }] })]);
  const events = await follow(banto);
  await call(banto, 'POST /send', { body: { message: 'make the report', source: 'nightly' } });
  await banto.discord.waitFor(/nightly.*not an owner/);
  const card = await banto.card('report');

  await call(banto, 'POST /send', { body: { message: '✅ yes, start it', wait: true } });
  expect(banto.requestsOf('report')).toEqual([]);
  banto.discord.react(card, '❌');
  const answers = () => events.filter(({ kind }) => kind === 'plan').map(({ card }) => card.answer);
  await expect.poll(answers).toEqual([undefined, 'no']);
});

test('health tells the truth about Discord and the model', async () => {
  const banto = await open();
  const health = async () => {
    const { status, json } = await call(banto, 'GET /health', { headers: { authorization: '' } });
    return [status, json];
  };
  await expect.poll(health).toEqual([200, { status: 'ok', discord: 'live', model: 'ready' }]);
  banto.agents.brain = () => apiError.badKey();
  banto.discord.say('hello');
  await expect.poll(health).toEqual([200, { status: 'degraded', discord: 'live', model: 'held' }]);
  banto.discord.gateway.reachable = false;
  banto.discord.gateway.drop({ resume: true });
  await expect.poll(health).toEqual([503, { status: 'down', discord: 'down', model: 'held' }]);
});

test('banto send waits for the answer to its own message', async () => {
  const banto = await open({ consoleOnly: true });
  const slow = hold();
  banto.agents.brain = when(
    ['first', () => slow.answer],
    ['second', reply('Let me look.', { read_files: [{ path: '.' }] })],
    ['', reply('Two.\u001b[2J')],
  );
  banto.agents.overseer = () => reply('All is well.');
  const events = await follow(banto);
  expect(await run(banto, ['send', 'first'])).toEqual({ code: 0, out: '', err: '' });
  await banto.model.waitFor(({ last }) => last.includes('first'));
  const second = run(banto, ['send', '--wait'], 'second\n');
  await expect.poll(() => events.map(({ text }) => text)).toContain('second');
  slow.release(reply('One.'));
  expect(await second).toMatchObject({ code: 0, out: 'Let me look.\nTwo.[2J\n' });
  expect((await run(banto, ['send', '--agent', 'overseer', '--wait', 'how', 'now'])).out).toBe('All is well.\n');
  expect(await run(banto, ['send', '--agent=nobody', 'hi'])).toMatchObject({
    code: 1,
    err: expect.stringContaining('no such agent'),
  });
  expect((await run(banto, ['send'], Buffer.from('955c', 'hex'))).err).toContain('not UTF-8');
  await banto.stop();
  expect(await run(banto, ['send', 'hi'])).toMatchObject({ code: 1, err: expect.stringContaining('not running') });
});

test('the secrets are private, last across restarts, and stay out of the log', async () => {
  const banto = await open({ consoleOnly: true });
  const [{ token }, key] = [banto.api(), new URL(banto.link()).searchParams.get('key')];
  for (const name of ['api.json', 'console.key'])
    expect(statSync(join(banto.folder, '.banto', name)).mode & 0o777).toBe(0o600);
  expect(readFileSync(join(banto.folder, '.banto/api.json'), 'utf8')).not.toContain(key);
  await signIn(banto);
  await call(banto, 'POST /send', { body: { message: 'hi' } });

  // The link can be printed ahead of the log, which is whole only once the process has ended.
  await banto.stop();
  const log = banto.output().replace(banto.link(), '');
  expect(log).toContain('Banto has started');
  for (const secret of [token, key]) expect(log).not.toContain(secret);

  await banto.start();
  expect([banto.api().token, banto.link()]).toEqual([token, expect.stringContaining(key)]);
  await banto.stop();
  await banto.start({ BANTO_API_TOKEN: 'my-own-token' });
  const sent = (bearer) =>
    call(banto, 'POST /send', { body: { message: 'hi' }, headers: { authorization: `Bearer ${bearer}` } });
  expect([(await sent(token)).status, (await sent('my-own-token')).status]).toEqual([401, 202]);
});

test('a command with a misspelt option is refused, and so stops nothing', async () => {
  const banto = await open({ consoleOnly: true });
  const headers = await signIn(banto);
  const use = (name, options) =>
    call(banto, 'POST /console/command', { body: { key: name, room: 'main', name, options }, headers });
  expect((await use('stop', { jbo: 'research' })).status).toBe(400);
  expect((await use('halt', {})).status).toBe(400);
  expect((await use('stop', { job: 'research' })).status).toBe(200);
});
