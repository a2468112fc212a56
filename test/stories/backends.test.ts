import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import type { Banto } from '../support/banto.ts';
import { bash, codexCli, commandCli, reply, steps } from '../support/model/index.ts';
import { needBubblewrap } from '../support/sandbox.ts';
import { prepare, spawning, summary } from './story.ts';

beforeEach(needBubblewrap);

/** A Banto with no Claude Code, whose packaged souls all get these keys. */
async function allOn(keys: (banto: Banto) => string, env: (banto: Banto) => Record<string, string>) {
  const banto = await prepare({ souls: {}, env: { BANTO_CLAUDE: '/missing/claude' } });
  for (const id of ['brain', 'overseer', 'worker']) {
    const file = join(banto.folder, 'souls', `${id}.md`);
    writeFileSync(file, readFileSync(file, 'utf8').replace('---\n', `---\n${keys(banto)}\n`));
  }
  for (const [key, value] of Object.entries(env(banto)))
    appendFileSync(join(banto.folder, '.env'), `${key}=${value}\n`);
  return banto;
}

const onCodex = (cli: string) =>
  allOn(
    () => 'backend: codex\nmodel: my-model',
    ({ model }) => ({
      BANTO_CODEX: cli,
      AGENT_OPENAI_BASE_URL: model.codexEnv.OPENAI_BASE_URL,
      AGENT_OPENAI_API_KEY: model.codexEnv.OPENAI_API_KEY,
    }),
  );

/** The Brain spawns a job, whose file is verified and published. Gives what `/cost` then says. */
async function writeReport(banto: Banto) {
  banto.jobs.report = steps(bash('echo 42 > reports/tea.md'), reply('Saved.', { outputs: ['reports/tea.md'] }));
  await spawning(banto, { id: 'report', writes: ['reports/'] });
  expect(await summary(banto)).toMatch(/verified.*reports\/tea.md|reports\/tea.md.*verified/s);
  expect(banto.read('reports/tea.md')).toBe('42\n');
  await banto.discord.waitFor('Noted.');
  return (await banto.discord.command('cost')).content;
}

test('Codex is Brain and job, and its cost is unknown until it has a price', async () => {
  const banto = await onCodex(codexCli);
  await banto.start();
  const unpriced = await writeReport(banto);
  expect(unpriced).toMatch(/unknown/);
  expect(unpriced).not.toContain('$0.00');
  expect(new Set(banto.model.requests.map(({ path }) => path))).toEqual(new Set(['/v1/responses']));

  await banto.stop();
  writeFileSync(join(banto.folder, 'banto.yaml'), 'prices: { my-model: { input: 100, output: 500 } }');
  await banto.start();
  banto.agents.brain = () => ({ text: reply('Good morning.'), usage: { input: 10_000, output: 500 } });
  banto.discord.say('hello');
  await banto.discord.waitFor('Good morning.');
  expect((await banto.discord.command('cost')).content).toContain('$1.25');
});

test('a command is Brain and job, and its cost is unknown', async () => {
  const banto = await allOn(
    ({ model }) =>
      `backend: command\ncommand: ${JSON.stringify(commandCli)}\napi: { url: "${model.url}", url_env: MODEL_URL, key_env: MODEL_KEY }`,
    () => ({ AGENT_MODEL_KEY: 'made-up-key-for-a-command' }),
  );
  await banto.start();
  const cost = await writeReport(banto);
  expect(cost).toMatch(/unknown/);
  expect(cost).not.toContain('$0.00');
  expect(
    banto
      .requestsOf('brain')
      .at(-1)
      .messages.map(({ role }) => role),
  ).toEqual(['user', 'assistant', 'user']);
  expect(banto.model.requests[0].headers['x-goog-api-key']).toBe('made-up-key-for-a-command');
});

test('a missing CLI that a soul uses stops the start, with its fix', async () => {
  const banto = await onCodex('/missing/codex');
  expect(await banto.launch().exited).not.toBe(0);
  expect(banto.output().trim().split('\n')).toEqual([expect.stringMatching(/Codex was not found.*BANTO_CODEX/)]);
});
