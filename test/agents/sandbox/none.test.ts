import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bash, steps, tool } from '../../support/model/index.ts';
import { never, put, setUp, soul, temporary } from '../fixture.ts';

async function unsandboxed(name = 'plain') {
  const setting = await setUp(undefined, { inherited: { PATH: temporary() } }, join(temporary(), name));
  const { workspace, stage, view, root } = setting;
  put(join(workspace, 'docs/a.md'), 'needle');
  put(join(root, 'private.txt'), 'private');
  symlinkSync(join(workspace, 'docs'), join(stage, 'docs'));
  symlinkSync(join(root, 'private.txt'), join(workspace, 'docs/leak'));
  mkdirSync(join(stage, 'out'));
  const folders = [
    { source: workspace, target: workspace, writable: false },
    { source: stage, target: stage, writable: true },
  ];
  return { ...setting, view: { ...view, cwd: stage, folders } };
}

test.for(['plain', 'my (old) [1] *files*, 番頭 :)'])(
  'with no sandbox, under %j, file tools are held to the view',
  async (name) => {
    const { run, model, view, workspace, stage, banto } = await unsandboxed(name);
    const calls = [
      [true, tool('Read', { file_path: 'docs/a.md' })],
      [true, tool('Grep', { pattern: 'needle', path: workspace })],
      [true, tool('Write', { file_path: 'out/new.md', content: 'new' })],
      [false, tool('Read', { file_path: join(banto, '.env') })],
      [false, tool('Read', { file_path: 'docs/leak' })],
      [false, tool('Grep', { pattern: 'private', path: banto })],
      [false, tool('Write', { file_path: 'docs/new.md', content: 'new' })],
      [false, tool('Write', { file_path: join(workspace, 'new.md'), content: 'new' })],
      [false, bash('touch made')],
    ];
    model.script = steps(...calls.map(([, call]) => call), 'Done.');
    const outcome = await run({ view, soul: { ...soul, tools: ['Read(//**)', 'Grep', 'Write', 'Bash'] } });
    expect(model.requests.slice(1).map(({ results }) => !results[0].isError)).toEqual(
      calls.map(([allowed]) => allowed),
    );
    expect(outcome.denied.toSorted()).toEqual(['Bash', 'Grep', 'Read', 'Write']);
    expect(model.requests[2].results[0].text).toContain('a.md');
    expect(model.requests[0].system).toContain(`- ${workspace}`);
    expect(readFileSync(join(stage, 'out/new.md'), 'utf8')).toBe('new');
    expect(readdirSync(join(workspace, 'docs')).toSorted()).toEqual(['a.md', 'leak']);
  },
);

test('with no sandbox there is no shell and no check, and the reason names the remedy', async () => {
  const { agents, run, model, view } = await unsandboxed();
  expect(agents.sandbox).toEqual({ kind: 'none', why: expect.stringContaining('apt install bubblewrap') });
  await run({ view });
  expect(model.requests[0].tools.toSorted()).toEqual(['Edit', 'Glob', 'Grep', 'Read', 'WebSearch', 'Write']);
  expect(await agents.check('true', view, never)).toEqual({
    passed: false,
    output: expect.stringContaining('Not run'),
  });
});

test("with no sandbox, a workspace that has Banto's folder in it is refused", async () => {
  const outer = temporary();
  const { run, view, model } = await setUp(undefined, { inherited: {}, hidden: [join(outer, 'banto')] }, outer);
  const outcome = await run({ view: { ...view, folders: [{ source: outer, target: outer, writable: false }] } });
  expect([outcome.failure.detail, model.requests]).toEqual([expect.stringContaining('is private'), []]);
});
