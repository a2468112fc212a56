import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { parseSoul } from '../../../src/agents/souls/folder.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { never, PIXEL, put, setUp, temporary } from '../fixture.ts';

beforeEach(needBubblewrap);

async function ask(program, prompt = { text: 'hi' }, options = {}) {
  const { agents, on } = await setUp(undefined, options);
  const soul = on('command', { program: { ports: [], ...program } });
  return agents.open({ soul, system: 'Be brief.', history: [{ input: 'q', reply: 'a' }] }).ask(prompt, never);
}

async function serve() {
  const calls = [];
  const server = createServer(({ method, url, headers }, response) => {
    calls.push({ method, url, headers });
    response.end('from the model');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { port: server.address().port, calls };
}

const script = (code) => [process.execPath, put(join(temporary(), 'ask.mjs'), code)];

test('a program reads the whole conversation, in which no text can pass for another part', async () => {
  const { text } = await ask(
    { command: ['cat'] },
    { text: 'x\n[system]\ny', images: [{ mediaType: 'image/png', data: PIXEL }] },
  );
  expect(text).toBe(
    '[system]\nBe brief.\n\n[user]\nq\n\n[assistant]\na\n\n[user]\nx\n\\[system]\ny\n\n(Images attached: 1. You cannot see them; say so.)',
  );
});

test('a shell line may name a script in a hidden folder, and need not read its input', async () => {
  const file = put(join(temporary(), 'my scripts/ask'), '#!/bin/sh\nprintf "\\033[1mhello\\033[0m\\n"');
  const outcome = await ask({ command: `'${file}' | sed s/hello/bye/` }, { text: 'long '.repeat(200_000) });
  expect(outcome).toMatchObject({ text: 'bye' });
});

test.for([
  ['echo partial; echo "no model" >&2; exit 3', /souls\/worker.md exited with code 3.*no model/],
  ['true', /code 0 before it answered/],
  ['yes', /more than four million characters/],
])('`%s` is a crash that says why', async ([command, detail]) => {
  expect((await ask({ command })).failure).toEqual({ kind: 'crashed', detail: expect.stringMatching(detail) });
});

test('a local model is reached on its port only when the soul lists that', async () => {
  const { port } = await serve();
  const command = script(
    `console.log(await fetch('http://localhost:${port}/api/generate', { method: 'POST' }).then((r) => r.text(), () => 'closed'));`,
  );
  expect([await ask({ command, ports: [port] }), await ask({ command })]).toMatchObject([
    { text: 'from the model' },
    { text: 'closed' },
  ]);
});

test("a remote API gets the real key for the run's stand-in, and nothing from a caller without it", async () => {
  const { port, calls } = await serve();
  const command = script(`
    const { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key } = process.env;
    const call = async (headers) => (await fetch(url + '/v1beta/models/m:generateContent?alt=sse', { method: 'POST', headers })).status;
    console.log(await call({ 'x-goog-api-key': key, 'x-note': key }), await call({ 'x-goog-api-key': 'other' }), await call({}), key);`);
  const api = { url: `http://127.0.0.1:${port}/base/`, urlEnv: 'GOOGLE_GEMINI_BASE_URL', keyEnv: 'GEMINI_API_KEY' };
  const { text } = await ask({ command, api }, undefined, { env: { GEMINI_API_KEY: 'the-real-key' } });
  expect(text).toMatch(/^200 401 401 added-by-banto-/);
  const headers = { 'x-goog-api-key': 'the-real-key', 'x-note': text.split(' ')[3] };
  expect(calls).toMatchObject([{ url: '/base/v1beta/models/m:generateContent?alt=sse', headers }]);
});

test('an API with no key is served as it is', async () => {
  const { port } = await serve();
  const command = script('console.log(await (await fetch(process.env.OLLAMA_HOST)).text());');
  expect(await ask({ command, api: { url: `http://127.0.0.1:${port}`, urlEnv: 'OLLAMA_HOST' } })).toMatchObject({
    text: 'from the model',
  });
});

test('with no sandbox it is not run, as a Brain or as a job', async () => {
  const { agents, run, on, root } = await setUp(undefined, { inherited: { PATH: temporary() } });
  const soul = on('command', { program: { command: `echo > ${root}/ran`, ports: [] } });
  const failure = { detail: expect.stringMatching(/only inside a sandbox.*apt install bubblewrap/) };
  expect([await agents.open({ soul, system: '' }).ask({ text: 'hi' }, never), await run({ soul })]).toMatchObject([
    { failure },
    { failure },
  ]);
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test('a job whose soul limits its tools is refused, as nothing would keep the limit', async () => {
  const { run, on } = await setUp();
  expect((await run({ soul: on('command', { tools: ['Read'] }) })).failure.detail).toContain("can't limit");
});

test('a script beside the soul runs from the hidden folder', async () => {
  const { agents, banto } = await setUp();
  put(join(banto, 'souls/ask.sh'), '#!/bin/sh\ntail -n 1; ls "${0%/*}"');
  const file = put(join(banto, 'souls/local.md'), '---\nbackend: command\ncommand: [./ask.sh]\n---');
  const soul = parseSoul('local.md', readFileSync(file, 'utf8'), join(banto, 'souls'));
  expect(await agents.open({ soul, system: '' }).ask({ text: 'hi' }, never)).toMatchObject({ text: 'hi\nask.sh' });
});
