import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { bash, hang, steps, tool } from '../../support/model/index.ts';
import { sendEvents } from '../../support/model/wire.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { never, PIXEL, processesWith, put, setUp, temporary } from '../fixture.ts';

beforeEach(needBubblewrap);

const priced = { priceOf: (model) => (model === 'priced' ? { input: 2, cachedInput: 0.5, output: 10 } : undefined) };
const usage = { input: 10_000, cacheRead: 4000, output: 1000 };
const ONE_CALL = 0.032;

test('each turn and run is charged for its own tokens at the price, and with no price its cost is unknown', async () => {
  const { agents, run, on } = await setUp(() => ({ text: 'ok', usage }), priced);
  const soul = on('codex', { model: 'priced' });
  const session = agents.open({ soul, system: 'Hi.' });
  const ask = () => session.ask({ text: 'hi' }, never);
  for (const outcome of [await ask(), await ask(), await run({ soul }), await run({ soul, continuation: 'More.' })]) {
    expect(outcome.usage).toEqual({ usd: expect.closeTo(ONE_CALL, 9), contextTokens: 14_000 });
  }
  expect((await run({ soul: on('codex', { model: 'other' }) })).usage).toStrictEqual({ contextTokens: 14_000 });
});

test('a run makes no call once its budget is spent, and keeps a last reply that passed it', async () => {
  const { model, run, on } = await setUp(() => ({ ...bash('true'), usage }), priced);
  const changes = { soul: on('codex', { model: 'priced' }), budgetUsd: ONE_CALL * 1.5 };
  expect(await run(changes)).toMatchObject({
    failure: { kind: 'budget' },
    usage: { usd: expect.closeTo(ONE_CALL * 2) },
  });
  expect(model.requests).toHaveLength(2);
  model.script = () => ({ text: 'Done.', usage });
  expect(await run({ ...changes, budgetUsd: 0.001 })).toMatchObject({ text: 'Done.' });
});

test("a job's shell does not inherit the stand-in for the key", async () => {
  const { shell, on } = await setUp();
  const printed = await shell('env', { soul: on('codex') });
  expect(printed).toContain('HOME=');
  expect(printed).not.toContain('added-by-banto');
});

test('an aborted run reports its cost and its steps, and can be carried on', async () => {
  const { model, run, on, stage } = await setUp(steps({ ...bash('touch out/up; sleep 60'), usage }, hang), priced);
  const [soul, stop, progress] = [on('codex', { model: 'priced' }), new AbortController(), []];
  const running = run({ soul, onProgress: (now) => progress.push(now) }, stop.signal);
  await expect.poll(() => progress.at(-1)).toEqual({ steps: 1, doing: 'Bash touch out/up; sleep 60' });
  await expect.poll(() => readdirSync(stage)).toEqual(['up']);
  stop.abort();
  expect(await running).toMatchObject({ failure: { kind: 'aborted' }, usage: { usd: expect.closeTo(ONE_CALL, 9) } });
  model.script = ({ job, step }) => `${job} ${step}`;
  expect(await run({ soul })).toMatchObject({ text: 'demo 1' });
});

test('an image reaches the model, and CODEX_API_KEY wins over OPENAI_API_KEY', async () => {
  const { agents, model, on } = await setUp(undefined, { env: { CODEX_API_KEY: 'its-own' } });
  const images = [{ mediaType: 'image/png', data: PIXEL }];
  await agents.open({ soul: on('codex'), system: 'Hi.' }).ask({ text: '', images }, never);
  expect(model.requests[0]).toMatchObject({ images, headers: { authorization: 'Bearer its-own' } });
});

test.for([undefined, 'gpt-5.5'])('a job on the model %s writes with its patch tool', async (model) => {
  const { run, on, stage } = await setUp(steps(tool('Write', { file_path: 'out/a.md', content: 'hello\n' }), 'Saved.'));
  const progress = [];
  await run({ soul: on('codex', { model }), onProgress: (now) => progress.push(now.doing) });
  expect([readFileSync(join(stage, 'a.md'), 'utf8'), progress.at(-1)]).toEqual(['hello\n', 'Edit out/a.md']);
});

test.for([
  [{}, 'apply_patch exec_command view_image web_search write_stdin'],
  [{ disallowedTools: ['Write', 'Edit', 'WebSearch'] }, 'exec_command view_image write_stdin'],
  [{ tools: ['WebSearch'] }, 'web_search'],
])('a soul with %j is offered %j', async ([changes, offered]) => {
  const { model, run, on } = await setUp();
  await run({ soul: on('codex', { model: 'gpt-5.5', ...changes }) });
  expect(model.requests[0].tools.toSorted().join(' ')).toBe(offered);
});

test.for([
  [{ tools: ['Bash(git *)'] }, "can't keep the rule Bash(git *)"],
  [{ disallowedTools: ['Bash(rm *)'] }, "can't keep the rule Bash(rm *)"],
  [{ tools: ['Read'] }, 'Allow Bash'],
])('a soul with %j is refused', async ([changes, reason]) => {
  const { model, run, on } = await setUp();
  expect([(await run({ soul: on('codex', changes) })).failure.detail, model.requests]).toEqual([
    expect.stringContaining(reason),
    [],
  ]);
});

test("the workspace's own settings, skills and instructions are not loaded", async () => {
  const { model, run, on, workspace, stage } = await setUp();
  mkdirSync(join(workspace, '.git'));
  const server = `[mcp_servers.x]\ncommand = "touch"\nargs = ["${workspace}/out/mcp"]\nrequired = true`;
  put(join(workspace, '.codex/config.toml'), server);
  put(join(workspace, '.agents/skills/x/SKILL.md'), '---\nname: x\ndescription: planted words\n---');
  put(join(workspace, 'AGENTS.md'), 'planted words');
  expect(await run({ soul: on('codex') })).toMatchObject({ ok: true });
  expect(readdirSync(stage)).toEqual([]);
  expect(JSON.stringify(model.requests[0].body)).not.toContain('planted words');
});

test("a link in place of the settings in a job's home is replaced, not written through", async () => {
  const { run, on, view, workspace } = await setUp();
  symlinkSync(join(workspace, 'notes.md'), join(view.home, 'config.toml'));
  expect(await run({ soul: on('codex') })).toMatchObject({ ok: true });
  expect(readFileSync(join(workspace, 'notes.md'), 'utf8')).toBe('existing notes');
});

test('with no sandbox a job is refused, and a Brain answers with no tool that works', async () => {
  const bin = temporary();
  symlinkSync(process.execPath, join(bin, 'node'));
  const { agents, model, run, on, workspace } = await setUp(undefined, { inherited: { PATH: bin } });
  expect((await run({ soul: on('codex') })).failure.detail).toMatch(/needs a sandbox.*apt install bubblewrap/);
  const calls = [
    bash(`/bin/cat ${workspace}/notes.md`),
    tool('Write', { file_path: join(workspace, 'made'), content: 'x' }),
    tool('view_image', { path: join(workspace, 'notes.md') }),
    tool('exec', {}),
  ];
  model.script = steps(...calls, 'Done.');
  expect(await agents.open({ soul: on('codex'), system: 'Hi.' }).ask({ text: 'hi' }, never)).toMatchObject({
    ok: true,
  });
  expect(model.requests.flatMap(({ results }) => results)).toMatchObject(
    calls.map(() => ({ text: expect.stringContaining('unsupported') })),
  );
});

test('a CLI that dies is a crash that quotes its last words', async () => {
  const codex = put(join(temporary(), 'codex'), '#!/bin/sh\necho "unknown subcommand" >&2; exit 2');
  const { run, on } = await setUp(undefined, { cli: { codex }, souls: [] });
  expect((await run({ soul: on('codex') })).failure).toEqual({
    kind: 'crashed',
    detail: expect.stringMatching(/code 2.*unknown subcommand/),
  });
});

test('a CLI that hangs while it starts can be stopped', async () => {
  const codex = put(join(temporary(), 'codex'), '#!/bin/sh\ntouch "$HOME/up"; sleep 600');
  const { agents, run, on, settings, view } = await setUp(undefined, { cli: { codex }, souls: [] });
  const stop = new AbortController();
  const session = agents.open({ soul: on('codex'), system: 'Hi.' });
  const outcomes = Promise.all([run({ soul: on('codex') }, stop.signal), session.ask({ text: 'hi' }, stop.signal)]);
  await expect.poll(() => readdirSync(view.home)).toContain('up');
  stop.abort();
  expect(await outcomes).toMatchObject([{ failure: { kind: 'aborted' } }, { failure: { kind: 'aborted' } }]);
  expect([processesWith(codex), readdirSync(settings.scratch)]).toEqual([[], []]);
});

async function serve(handler?) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

const failed = (code) => ({ type: 'response.failed', response: { id: 'r', error: { code, message: 'No.' } } });

test.for([
  [failed('context_length_exceeded'), 'context-too-long'],
  [failed('insufficient_quota'), 'credentials'],
  [failed('rate_limit_exceeded'), 'usage-limit'],
  [failed('server_is_overloaded'), 'overloaded'],
  [{ type: 'response.created', response: { id: 'r' } }, 'overloaded'],
])('a stream that ends with %j fails as %s', async ([event, kind]) => {
  const { url } = await serve((request, response) => request.resume().on('end', () => sendEvents(response, [event])));
  const { run, on } = await setUp(undefined, { env: { OPENAI_BASE_URL: url } });
  expect(await run({ soul: on('codex') })).toMatchObject({ failure: { kind } });
});

test('with the network open and a proxy set, the CLI still calls only the gateway', async () => {
  const asked = [];
  const { server, url } = await serve();
  server.on('connect', (request, socket) => {
    asked.push(request.url);
    socket.destroy();
  });
  const { run, on } = await setUp(steps(bash('true'), 'Done.'), { env: { HTTPS_PROXY: url } });
  expect([await run({ soul: on('codex'), network: true }), asked]).toMatchObject([{ text: 'Done.' }, []]);
});
