import { existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { apiError, bash, hang, hold, reply, startModel, steps } from '../../support/model/index.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { never, noAccess, processesWith, setUp } from '../fixture.ts';

beforeEach(needBubblewrap);

const system = 'You are the Brain.';
const talk = ({ messages }) =>
  messages.filter(({ role, text }) => role !== 'system' && text).map(({ role, text }) => `${role}: ${text}`);

describe.for([
  { backend: 'claude', steers: true, costs: true, key: 'ANTHROPIC_API_KEY' },
  { backend: 'codex', steers: true, costs: false, key: 'OPENAI_API_KEY' },
  { backend: 'command', steers: false, costs: false, key: 'MODEL_KEY' },
])('$backend', ({ backend, steers, costs, key }) => {
  async function start(script?, options?) {
    const setting = await setUp(script, options);
    const soul = setting.on(backend);
    return {
      ...setting,
      soul,
      open: (more = {}) => setting.agents.open({ soul, system, ...more }),
      run: (changes = {}, signal = never) => setting.run({ soul, ...changes }, signal),
    };
  }

  test('a turn is one call with no tools, and the next one remembers it', async () => {
    const { open, model } = await start(({ last }) => reply(`heard ${last}`));
    const session = open();
    const first = await session.ask({ text: 'one' }, never);
    expect(first).toMatchObject({ ok: true, text: reply('heard one'), denied: [] });
    expect(first.usage.contextTokens).toBeGreaterThan(0);
    expect(first.usage.usd).toSatisfy((usd) => (costs ? usd > 0 : usd === undefined));
    await session.ask({ text: 'two' }, never);
    expect(model.requests).toHaveLength(2);
    expect(model.requests[0]).toMatchObject({ tools: [], system: expect.stringContaining(system) });
    expect(talk(model.requests[1])).toEqual(['user: one', `assistant: ${reply('heard one')}`, 'user: two']);
    expect(session.alive()).toBe(true);
  });

  test('history becomes turns, with no model call', async () => {
    const { open, model } = await start();
    const history = [1, 2].map((n) => ({ input: `q${n}`, reply: `a${n}` }));
    await open({ history }).ask({ text: 'now' }, never);
    expect(model.requests.map(talk)).toEqual([['user: q1', 'assistant: a1', 'user: q2', 'assistant: a2', 'user: now']]);
  });

  test('text arrives whole and stays text, in both directions', async () => {
    const { open, banto } = await start(({ last }) => last);
    const session = open();
    const texts = [
      '/clear',
      `see @${join(banto, '.env')}`,
      '!ls $HOME',
      'a\u2028b\r\nd',
      '番頭🙂。\n'.repeat(10_000).trim(),
    ];
    for (const text of texts) expect(await session.ask({ text }, never)).toMatchObject({ text });
  });

  test("a Brain that asks for a shell neither reads nor writes the user's files", async () => {
    const { open, model, workspace } = await start();
    model.script = steps(bash(`cat ${workspace}/notes.md; touch ${workspace}/made`), 'Done.');
    expect(await open().ask({ text: 'hi' }, never)).toMatchObject({ text: 'Done.' });
    expect(model.requests[1].results).toHaveLength(1);
    expect(model.requests[1].results[0].text).not.toContain('existing notes');
    expect(existsSync(join(workspace, 'made'))).toBe(false);
  });

  test('a job reads the workspace, and writes only its stage', async () => {
    const { run, model, workspace, stage } = await start(steps(bash('cp notes.md out/a.md; touch b.md'), 'Saved.'));
    expect(await run()).toMatchObject({ ok: true, text: 'Saved.', denied: [] });
    expect(model.requests[0]).toMatchObject({ job: 'demo', system: expect.stringContaining('Be careful.') });
    expect(readFileSync(join(stage, 'a.md'), 'utf8')).toBe('existing notes');
    expect(readdirSync(workspace).toSorted()).toEqual(['notes.md', 'out']);
  });

  test('a later run carries on the context, from any folder, under the new system prompt', async () => {
    const { run, model, view, workspace } = await start(() => `reply ${model.requests.length}`);
    await run();
    await run({ continuation: 'Yes.', system: 'New rules.', view: { ...view, cwd: join(workspace, 'out') } });
    expect(await run({ continuation: 'More.' })).toMatchObject({ text: 'reply 3' });
    expect(model.requests[1].system).toContain('New rules.');
    expect(talk(model.requests[2])).toEqual([
      'user: Job: demo\nDo it.',
      'assistant: reply 1',
      'user: Yes.',
      'assistant: reply 2',
      'user: More.',
    ]);
  });

  test.for([0, 1])('a run killed after %i steps is followed by one that has the briefing once', async (count) => {
    const { run, model, view } = await start(({ step }) => (step < count ? bash('true') : hang()));
    const killed = run();
    await model.waitFor(({ step }) => step === count);
    for (const pid of processesWith(view.home)) process.kill(pid, 'SIGKILL');
    expect(await killed).toMatchObject({ failure: { kind: 'crashed' } });
    model.script = () => 'Done.';
    expect(await run()).toMatchObject({ text: 'Done.' });
    expect(JSON.stringify(model.requests.at(-1).body).match(/Job: demo/g)).toHaveLength(1);
  });

  test.for([
    ['a tool call', bash('true')],
    ['its last reply', 'Finished.'],
  ])('a message taken while the model writes %s is answered; one not taken is never seen', async ([, next]) => {
    const held = hold();
    const { agents, run, model } = await start(({ fresh }) =>
      fresh.includes('Use French') ? 'Fini.' : model.requests.length === 1 ? held.answer : 'Finished.',
    );
    const outcome = run();
    await model.waitFor();
    expect(await agents.steer('run', 'Use French.')).toBe(steers);
    expect(await agents.steer('another', 'Use German.')).toBe(false);
    held.release(next);
    expect(await outcome).toMatchObject({ text: steers ? 'Fini.' : 'Finished.' });
    expect(JSON.stringify(model.requests.at(-1).body).split('Use French')).toHaveLength(steers ? 2 : 1);
    expect(await agents.steer('run', 'Too late.')).toBe(false);
  });

  test('aborting a job ends its whole tree', async () => {
    const daemon = `sleep 600.${process.pid}`;
    const { run, stage, view } = await start(steps(bash(`setsid ${daemon} & touch out/up; ${daemon}`), hang));
    const stop = new AbortController();
    const outcome = run({}, stop.signal);
    await expect.poll(() => readdirSync(stage)).toEqual(['up']);
    expect(processesWith(`600.${process.pid}`)).not.toEqual([]);
    stop.abort();
    expect(await outcome).toMatchObject({ failure: { kind: 'aborted' } });
    expect([...processesWith(`600.${process.pid}`), ...processesWith(view.home)]).toEqual([]);
  });

  test('aborting a turn drops its call and leaves nothing behind', async () => {
    const { open, model, settings } = await start(hang);
    const [session, stop] = [open(), new AbortController()];
    const outcome = session.ask({ text: 'hi' }, stop.signal);
    const request = await model.waitFor();
    stop.abort();
    expect(await outcome).toMatchObject({ failure: { kind: 'aborted' } });
    await request.disconnected;
    expect([session.alive(), processesWith(settings.scratch), readdirSync(settings.scratch)]).toEqual([false, [], []]);
  });

  test.for([
    ['a bad key', apiError.badKey(), { kind: 'credentials', detail: expect.stringContaining(`AGENT_${key}`) }],
    ['no credit', apiError.noCredit(), { kind: 'credentials' }],
    ['a rate limit', apiError.usageLimit(4e12), { kind: 'usage-limit' }],
    ['overload', apiError.overloaded(), { kind: 'overloaded' }],
    ['a long prompt', apiError.tooLong(), { kind: 'context-too-long' }],
    ['an unknown model', { status: 404, type: 'not_found_error', message: 'model: x' }, { kind: 'crashed' }],
  ])('%s is a named failure, and ends the session', async ([, error, failure]) => {
    const session = (await start(() => error)).open();
    expect(await session.ask({ text: 'hi' }, never)).toMatchObject({ ok: false, failure });
    expect(session.alive()).toBe(false);
  });

  test('a model that cannot be reached counts as overloaded', async () => {
    const gone = await startModel();
    await gone.close();
    const { open, run, soul } = await start(undefined, { env: { ...gone.env, ...gone.codexEnv } });
    if (soul.program) soul.program.api.url = gone.url;
    const failure = { kind: 'overloaded' };
    expect([await open().ask({ text: 'hi' }, never), await run()]).toMatchObject([{ failure }, { failure }]);
  });

  test('with no credential, the failure names the setting and nothing is called', async () => {
    const { open, run, model } = await start(undefined, { env: { [key]: '' } });
    const failure = { kind: 'credentials', detail: expect.stringContaining(`AGENT_${key}`) };
    expect([await open().ask({ text: 'hi' }, never), await run()]).toMatchObject([{ failure }, { failure }]);
    expect(model.requests).toEqual([]);
  });

  test.for([false, true])("with network %s, a job's shell sees no secret and inherits nothing", async (network) => {
    vi.stubEnv('LYING_AROUND', 'yes');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { run, model, view, banto, settings } = await start(undefined, { env: { COLOUR: 'teal' } });
    const look = `env; cat ${banto}/.env; grep -rlsa 'made-up-ke[y]' "$HOME" ${settings.scratch} /proc/[0-9]*/environ /proc/[0-9]*/cmdline | sed 's/^/FOUND /'`;
    model.script = steps(bash(look), ({ results }) => results[0].text);
    const access = { ...noAccess, env: { DESIGN_TOKEN: 'held' } };
    const { text } = await run({ network, access, view: { ...view, home: mkdtempSync(view.home) } });
    for (const line of ['COLOUR=teal', 'DESIGN_TOKEN=held', `HOME=${view.home}`]) expect(text).toContain(line);
    expect(text).not.toMatch(/made-up-key|FOUND|=private|LYING_AROUND/);
    expect(JSON.stringify(model.requests[0].headers)).toContain(settings.env[key]);
  });
});
