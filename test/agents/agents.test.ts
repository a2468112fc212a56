import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type AgentsOptions, createAgents, MissingCliError } from '../../src/agents/agents.ts';
import { withoutSecrets } from '../../src/agents/environment.ts';
import { SetupError } from '../../src/core/setup-error.ts';
import { claudeCli, codexCli } from '../support/model/index.ts';
import { never, put, setUp, soul, temporary } from './fixture.ts';

const codex = { id: 'coder', backend: 'codex' };
const local = { id: 'local', backend: 'command', program: { command: ['no-such-program'], ports: [] } };

test.for<[Partial<AgentsOptions>, RegExp]>([
  [{ cli: {} }, /claude is not on the PATH.*BANTO_CLAUDE/],
  [{ cli: { claude: '/missing/claude' } }, /\/missing\/claude is not a program.*BANTO_CLAUDE/],
  [{ souls: [codex] }, /codex is not on the PATH.*BANTO_CODEX/],
  [{ souls: [local] }, /souls\/local.md was not found: no-such-program is not on the PATH/],
  [{ souls: [codex], cli: { codex: codexCli }, env: { OPENAI_BASE_URL: 'nowhere' } }, /AGENT_OPENAI_BASE_URL/],
  [{ souls: [codex], cli: { codex: codexCli }, env: { CODEX_API_KEY: 'a b' } }, /AGENT_CODEX_API_KEY/],
  [{ env: { ANTHROPIC_BASE_URL: 'localhost:4000' } }, /AGENT_ANTHROPIC_BASE_URL/],
  [{ env: { ANTHROPIC_API_KEY: 'two\nlines' } }, /AGENT_ANTHROPIC_API_KEY/],
  [{ env: { ANTHROPIC_CUSTOM_HEADERS: 'X-Team: 番頭' } }, /AGENT_ANTHROPIC_CUSTOM_HEADERS/],
  [{ env: { CLAUDE_CODE_USE_BEDROCK: '1' } }, /AGENT_CLAUDE_CODE_USE_BEDROCK/],
])('%j stops the start, naming the setting', async ([changes, message]) => {
  const options = {
    cli: { claude: claudeCli },
    env: {},
    inherited: {},
    hidden: [],
    scratch: temporary(),
    log: console,
  };
  const error = await createAgents({ ...options, ...changes }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  expect(error.message).toMatch(message);
  expect(error instanceof MissingCliError).toBe(error.message.includes('was not found'));
});

test('a CLI that no soul uses is not needed, until a soul comes to use it', async () => {
  const options = { souls: [codex], cli: { claude: '/missing/claude', codex: codexCli } };
  const { agents, on, run } = await setUp(undefined, options);
  expect(await agents.open({ soul: on('codex'), system: 'Hi.' }).ask({ text: 'hi' }, never)).toMatchObject({
    text: 'OK',
  });
  const failure = { kind: 'crashed', detail: expect.stringContaining('BANTO_CLAUDE') };
  expect([await agents.open({ soul, system: '' }).ask({ text: 'hi' }, never), await run()]).toMatchObject([
    { failure },
    { failure },
  ]);
});

test("a CLI gets a home of its own and none of Banto's environment", async () => {
  const claude = put(join(temporary(), 'claude'), '#!/bin/sh\nenv > "$0.env"');
  vi.stubEnv('LYING_AROUND', 'yes');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { agents, settings } = await setUp(undefined, { cli: { claude }, env: { COLOUR: 'teal' } });
  await agents.open({ soul, system: '' }).ask({ text: 'hi' }, never);
  const env = readFileSync(`${claude}.env`, 'utf8');
  for (const line of ['COLOUR=teal', `HOME=${settings.scratch}/`, `CLAUDE_CONFIG_DIR=${settings.scratch}/`]) {
    expect(env).toContain(line);
  }
  expect(env).not.toContain('LYING_AROUND');
});

test('nothing starts once it is closed', async () => {
  const { agents, model, run } = await setUp();
  await agents.close();
  const outcomes = [await run(), await agents.open({ soul, system: '' }).ask({ text: 'hi' }, never)];
  expect([outcomes.map(({ failure }) => failure.kind), model.requests]).toEqual([['aborted', 'aborted'], []]);
});

test.for([
  ['OPENAI_API_KEY', 'x', false],
  ['AWS_SECRET_ACCESS_KEY', 'x', false],
  ['GITHUB_TOKEN', 'x', false],
  ['PGPASSWORD', 'x', false],
  ['HTTPS_PROXY', 'http://me:word@proxy.test', false],
  ['HTTPS_PROXY', 'http://proxy.test', true],
  ['MAX_THINKING_TOKENS', '1000', true],
  ['GIT_AUTHOR_NAME', 'x', true],
])('%s=%s reaches a job: %s', ([name, value, reaches]) => {
  expect(name in withoutSecrets({ [name]: value })).toBe(reaches);
});
