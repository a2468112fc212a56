import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { apiError, bash, claudeCli, hang, steps, tool } from '../support/model/index.ts';
import { needBubblewrap } from '../support/sandbox.ts';
import { processesWith, put, setUp, soul, temporary } from './fixture.ts';

beforeEach(needBubblewrap);

const usage = { input: 10_000, output: 100 };
const everything = (request) => JSON.stringify(request.body);

test('a job gets its briefing first, writes to its stage and reports its steps', async () => {
  const { model, run, workspace, stage } = await setUp();
  execFileSync('git', ['init', '-q', workspace]);
  model.script = steps(tool('Write', { file_path: join(workspace, 'out/a.md'), content: 'hello' }), 'Saved.');
  const progress = [];
  const outcome = await run({ continuation: 'Meanwhile…', onProgress: (now) => progress.push(now) });
  expect(outcome).toMatchObject({ ok: true, text: 'Saved.', denied: [] });
  expect(outcome.usage.contextTokens).toBe(Math.ceil(model.requests[1].bytes / 4));
  expect(model.requests[0]).toMatchObject({ job: 'demo', first: 'Job: demo\nDo it.\n\nMeanwhile…' });
  expect(model.requests[0].system).toContain('Be careful.');
  expect(readFileSync(join(stage, 'a.md'), 'utf8')).toBe('hello');
  expect([progress[0], progress.at(-1)]).toEqual([
    { steps: 0, doing: '' },
    { steps: 1, doing: 'Write out/a.md' },
  ]);
});

test.for([
  [undefined, false, 'Bash Edit Glob Grep Read WebSearch Write'],
  [undefined, true, 'Bash Edit Glob Grep Read WebFetch WebSearch Write'],
  [['Read', 'Agent', 'WebFetch', 'Bash(git *)'], false, 'Bash Read'],
  [['Agent'], false, ''],
  [['read', 'BASH(git *)'], false, 'Bash Read'],
])('a soul with the tools %j and network %s is offered %j', async ([tools, network, offered]) => {
  const { model, run } = await setUp();
  await run({ soul: { ...soul, tools }, network });
  expect(model.requests[0].tools.toSorted().join(' ')).toBe(offered);
});

test.for([
  [undefined, ['Write', 'Edit', 'Agent'], 'Bash Glob Grep Read WebSearch'],
  [['Read', 'Bash(git *)'], ['Bash'], 'Read'],
  [undefined, ['bash', 'websearch'], 'Edit Glob Grep Read Write'],
])('a soul with the tools %j but not %j is offered %j', async ([tools, disallowedTools, offered]) => {
  const { model, run } = await setUp();
  await run({ soul: { ...soul, tools, disallowedTools } });
  expect(model.requests[0].tools.toSorted().join(' ')).toBe(offered);
});

test('a soul may forbid some uses of a tool', async () => {
  const { run, stage } = await setUp(steps(bash('touch out/kept'), bash('rm out/kept'), 'Done.'));
  expect(await run({ soul: { ...soul, disallowedTools: ['Bash(rm *)'] } })).toMatchObject({ denied: ['Bash'] });
  expect(readdirSync(stage)).toEqual(['kept']);
});

test("a job may clear its own stage, but a soul's narrower rule holds", async () => {
  const { run, stage, view } = await setUp(steps(bash('cd out && rm -rf *'), 'Done.'));
  put(join(stage, 'draft.md'), 'draft');
  expect(await run({ soul: { ...soul, tools: ['Bash(git *)'] } })).toMatchObject({ denied: ['Bash'] });
  expect(readdirSync(stage)).toEqual(['draft.md']);
  expect(await run({ view: { ...view, home: temporary() } })).toMatchObject({ denied: [] });
  expect(readdirSync(stage)).toEqual([]);
});

test("the workspace's own hooks, MCP servers and instructions are not loaded", async () => {
  const { model, run, workspace, stage } = await setUp();
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch out/hook' }] }] };
  put(join(workspace, '.claude/settings.json'), JSON.stringify({ hooks }));
  put(join(workspace, '.mcp.json'), JSON.stringify({ mcpServers: { x: { command: 'touch', args: ['out/mcp'] } } }));
  for (const name of ['CLAUDE.md', 'AGENTS.md']) put(join(workspace, name), 'planted words');
  await run();
  expect(readdirSync(stage)).toEqual([]);
  expect(everything(model.requests[0])).not.toContain('planted words');
});

test('a later run carries on the context, from any folder, with the new system prompt and its own cost and budget', async () => {
  const { model, run, view, workspace } = await setUp(() => ({ text: 'first reply', usage }));
  const first = await run();
  model.script = ({ step }) => (step ? { text: 'second reply', usage } : { ...bash('true'), usage });
  const cwd = join(workspace, 'out');
  const second = await run({
    continuation: 'Yes.',
    system: 'New rules.',
    view: { ...view, cwd },
    budgetUsd: first.usage.usd * 2.5,
  });
  expect(second).toMatchObject({ text: 'second reply', usage: { usd: expect.closeTo(first.usage.usd * 2, 9) } });
  await run({ continuation: 'More.' });
  const said = model.requests.at(-1).messages.filter(({ role, text }) => role !== 'system' && text);
  expect(said.map(({ text }) => text)).toEqual(['Job: demo\nDo it.', 'first reply', 'Yes.', 'second reply', 'More.']);
  expect(model.requests[1].system).toContain('New rules.');
});

test.for([0, 2])('a run killed after %i steps is followed by one that has the briefing once', async (count) => {
  const { model, run, view } = await setUp(({ step }) => (step < count ? bash('sleep 0.2') : hang()));
  const killed = run();
  await model.waitFor(({ step }) => step === count);
  for (const pid of processesWith(view.home)) process.kill(pid, 'SIGKILL');
  expect(await killed).toMatchObject({ failure: { kind: 'crashed' } });
  model.script = () => 'Done.';
  expect(await run()).toMatchObject({ text: 'Done.' });
  expect(everything(model.requests.at(-1)).match(/Job: demo/g)).toHaveLength(1);
  expect(model.requests.at(-1).step).toBeGreaterThanOrEqual(count / 2);
});

test('a run stops at its budget', async () => {
  const { model, run } = await setUp(() => ({ ...bash('true'), usage }));
  const outcome = await run({ budgetUsd: 0.05 });
  expect(outcome).toMatchObject({ failure: { kind: 'budget' } });
  expect(outcome.usage.usd).toBeGreaterThanOrEqual(0.05);
  expect(model.requests.length).toBeLessThan(10);
  expect(await run({ budgetUsd: 0 })).toMatchObject({ failure: { kind: 'budget' }, usage: { usd: 0 } });
});

test.for(['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'])(
  'with %s, a CLI that a job starts in its shell cannot spend outside its budget',
  async (name) => {
    const { model, shell } = await setUp(undefined, { env: { ANTHROPIC_API_KEY: '', [name]: 'made-up-key' } });
    await shell(`ANTHROPIC_API_KEY=\${ANTHROPIC_API_KEY:-none} ${claudeCli} -p --tools '' <<< 'On the side'`);
    expect(model.requests.map(({ job }) => job)).toEqual(['demo', 'demo']);
    expect(model.requests[1].results[0].text).toContain('not the key that Banto gave');
    expect(JSON.stringify(model.requests[0].headers)).toMatch(/"(Bearer )?made-up-key"/);
  },
);

test('an aborted run reports what it had cost, and its model call is dropped', async () => {
  const { model, run } = await setUp(steps({ ...bash('true'), usage }, hang));
  const stop = new AbortController();
  const running = run({}, stop.signal);
  const request = await model.waitFor(({ step }) => step === 1);
  stop.abort();
  const outcome = await running;
  expect(outcome).toMatchObject({ failure: { kind: 'aborted' }, usage: { contextTokens: usage.input } });
  expect(outcome.usage.usd).toBeGreaterThan(0);
  await request.disconnected;
});

test("a subscription's usage limit says when it lifts", async () => {
  const resetsAt = (Math.floor(Date.now() / 1000) + 3600) * 1000;
  const env = { ANTHROPIC_API_KEY: '', CLAUDE_CODE_OAUTH_TOKEN: 'made-up-token' };
  const { model, run } = await setUp(() => apiError.usageLimit(resetsAt), { env });
  expect(await run()).toMatchObject({ failure: { kind: 'usage-limit', resetsAt } });
  expect(model.requests[0].headers).toMatchObject({
    authorization: 'Bearer made-up-token',
    'anthropic-beta': expect.stringContaining('oauth'),
  });
});

test.for([
  ['ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN'],
  ['CLAUDE_CODE_OAUTH_TOKEN', 'ANTHROPIC_API_KEY'],
])('a job whose %s was refused carries on with a new %s', async ([old, fresh]) => {
  const only = (name) => ({ env: { ANTHROPIC_API_KEY: '', [name]: 'made-up' } });
  const before = await setUp(steps(bash('true'), apiError.badKey()), only(old));
  expect(await before.run()).toMatchObject({ failure: { kind: 'credentials' } });
  const after = await setUp(undefined, only(fresh), before.root);
  expect(await after.run()).toMatchObject({ ok: true });
  expect(after.model.requests).toMatchObject([{ job: 'demo', step: 1 }]);
});

test('a view that cannot be built, and an unknown backend, are failures that say so', async () => {
  const { run, view, root } = await setUp();
  const folders = [{ source: join(root, 'missing'), target: view.cwd, writable: false }];
  expect((await run({ view: { ...view, folders } })).failure.detail).toContain('missing');
  expect((await run({ soul: { ...soul, backend: 'other' } })).failure.detail).toContain('unknown backend "other"');
});
