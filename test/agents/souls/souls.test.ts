import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openSouls } from '../../../src/agents/souls/souls.ts';

const BRAIN = '---\nrole: brain\n---\n\nDecide.\nDelegate.\n';
const PROTOCOL = '# Rules\n## A\na\n```\n## not a block\n```\n## B\nb\n### B2\n## C\nc\n## D\nd\n';

async function open(files) {
  const base = mkdtempSync(join(tmpdir(), 'banto-souls-'));
  onTestFinished(() => rmSync(base, { recursive: true }));
  const [folder, packaged, store] = ['souls', 'packaged', 'store'].map((name) => join(base, name));
  const fill = (at, contents) => {
    mkdirSync(at);
    for (const [name, content] of Object.entries(contents)) writeFileSync(join(at, name), content);
  };
  fill(packaged, { 'brain.md': BRAIN, 'protocol.md': PROTOCOL });
  if (files) fill(folder, { 'brain.md': BRAIN, ...files });
  const events = [];
  const souls = await openSouls({
    folder,
    packaged,
    store,
    onChange: () => events.push('changed'),
    onInvalid: (message) => events.push(message),
  });
  onTestFinished(() => souls.close());
  const file = (id) => join(folder, `${id}.md`);
  const apply = async (key, agents, patch) => souls.patch(key, agents, patch, (await souls.draft(agents, patch)).diff);
  const soul = (id) => souls.all().find((one) => one.id === id);
  return { souls, events, folder, store, file, apply, soul, read: (id) => readFileSync(file(id), 'utf8') };
}

describe('loading', () => {
  test('the packaged souls are copied into a folder that has none', async () => {
    const { souls, read } = await open();
    expect(read('brain')).toBe(BRAIN);
    expect(souls.all()).toEqual([
      {
        id: 'brain',
        name: 'brain',
        description: '',
        role: 'brain',
        backend: 'claude',
        defaults: {},
        text: 'Decide.\nDelegate.',
        line: 5,
      },
    ]);
  });

  test('the packaged protocol serves a folder without one, and other files are not agents', async () => {
    const { souls } = await open({ 'README.md': 'x', '.#brain.md': 'x', 'notes.txt': 'x' });
    expect(souls.all()).toHaveLength(1);
    expect(souls.protocol()).toMatchObject({ destructive: '## B\nb\n### B2', passOn: '## D\nd' });
  });

  test.each([
    ['# Who I am\n\nKind.\n', { name: 'x', role: 'worker', text: '# Who I am\n\nKind.', line: 1 }],
    ['---\n\nJust prose.\n\n---\nMore.', { text: '---\n\nJust prose.\n\n---\nMore.' }],
    [
      '\uFEFF--- \r\nname: 統括\r\nrole: "Overseer"\r\n---\r\nA\r\nB',
      { name: '統括', role: 'overseer', text: 'A\nB', line: 5 },
    ],
    ['---\nchannel: 1234567890123456789\n---', { channel: '1234567890123456789' }],
    ['---\nchannel: 1234567890123456800\n---', { channel: '1234567890123456800' }],
    [
      '---\nwrites: out/\nscans: [a, b]\nnetwork: no\n---',
      { defaults: { writes: ['out/'], scans: ['a', 'b'], network: false } },
    ],
    [
      '---\ntools: Read, Bash(git add:*, ls)\ncolor: red\nmodel: inherit\n---',
      { tools: ['Read', 'Bash(git add:*, ls)'], model: undefined },
    ],
    [
      '---\nbackend: command\ncommand: [ask, -n, 2, ./none]\nports: 11434\n---',
      { program: { command: ['ask', '-n', '2', './none'], ports: [11434] } },
    ],
    [
      '---\nbackend: command\ndescription: Use when: asked\ncommand: a, b | c\n---',
      { program: { command: 'a, b | c' } },
    ],
    ['---\ndisallowedTools: Write, Edit\n---', { disallowedTools: ['Write', 'Edit'] }],
    [
      '---\ndisallowedTools: Bash(git push *) Write，Edit\n---',
      { disallowedTools: ['Bash(git push *)', 'Write', 'Edit'] },
    ],
    ['---\ntools: Bash (ls $(pwd) * x), Bash(git *\n---', { tools: ['Bash (ls $(pwd) * x)', 'Bash(git *'] }],
    ['---\nscans: my notes/，資料/\n---', { defaults: { scans: ['my notes/', '資料/'] } }],
    [
      '---\ndescription: Use when: asked. user: "hi"\nmodel: opus\n---',
      { description: 'Use when: asked. user: "hi"', model: 'opus' },
    ],
    [
      '---\ndescription: Say:\n<example>\nuser: hi\nuser: ho\ncolor: red\n---',
      { description: 'Say:\n<example>\nuser: hi\nuser: ho' },
    ],
    ['---\ndescription: >\n  Folded\n  text\n---', { description: 'Folded text' }],
    ['---\navatar: face.png\n---', { avatar: expect.stringMatching(/\/souls\/face\.png$/) }],
  ])('%j', async (content, expected) => {
    expect((await open({ 'x.md': content, 'face.png': '' })).soul('x')).toMatchObject(expected);
  });

  test.each([
    [{ 'x.md': '---\nrol: brain\n---' }, /x.md: has no key "rol". Did you mean "role"/],
    [{ 'x.md': '---\ndescription: a: b\nnetwrok: true\n---' }, /mean "network"/],
    [{ 'x.md': '---\nrole: boss\n---' }, /x.md: role must be brain or/],
    [{ 'x.md': '---\nrole:brain\n---' }, /x.md: .*a space after the colon/],
    [{ 'x.md': '---\nbackend: command\n---' }, /x.md: command must be a list/],
    [{ 'x.md': '---\ncommand: gemini\n---' }, /x.md: has a command.*backend: command/],
    [{ 'x.md': '---\nbackend: command\ncommand: x\nport: 1\n---' }, /x.md: .*Did you mean "ports"/],
    [{ 'x.md': '---\nbackend: command\ncommand: x\napi: { url: "http://localhost" }\n---' }, /api.url_env must name/],
    [{ 'x.md': '---\nbackend: command\ncommand: x\napi: { key: K }\n---' }, /api has no key "key"/],
    [{ 'x.md': '---\nbackend: other\n---' }, /x.md: backend must be claude/],
    [{ 'x.md': '---\nname: a\nname: b\n---' }, /x.md: is not valid YAML.*line 3/],
    [{ 'x.md': '---\nname: a\nText' }, /x.md: its front matter never ends/],
    [{ 'x.md': '---\navatar: gone.png\n---' }, /x.md: avatar/],
    [{ 'x.md': Buffer.from([0x93, 0xfa]) }, /x.md: is not UTF-8/],
    [{ 'x.md': '---\nname: ＢＲＡＩＮ\n---' }, /x.md: the name "brain" already belongs to souls\/brain.md/],
    [{ 'a.md': '---\nrole: brain\nchannel: 5\n---', 'b.md': '---\nrole: brain\nchannel: 5\n---' }, /the channel 5/],
    [{ 'brain.md': 'Plain.' }, /no soul is a Brain/],
    [{ 'protocol.md': '## One\n' }, /protocol.md: has 1/],
  ])('%j is a fault', async (files, message) => {
    await expect(open(files)).rejects.toThrow(message);
  });

  test('a broken edit keeps the last good set until it is mended', async () => {
    const { events, file, soul } = await open({});
    writeFileSync(file('brain'), '---\nrole: brian\n---\n');
    await expect.poll(() => events).toEqual([expect.stringContaining('role must be')]);
    expect(soul('brain').text).toBe('Decide.\nDelegate.');
    writeFileSync(file('brain'), `${BRAIN}More.`);
    await expect.poll(() => events[1]).toBe('changed');
    expect(soul('brain').text).toContain('More.');
  });
});

describe('patching', () => {
  const WINDOWS = '\uFEFFDecide.\r\nDelegate.\r\nEnd';
  const patch = { find: 'Decide.\nDelegate.', text: 'Think, $&.\nSpawn.' };

  test('a patch changes each soul once, keeps its endings, and can be taken back', async () => {
    const { souls, read, soul, events } = await open({ 'w.md': WINDOWS });
    const { diff } = await souls.draft(['brain', 'w'], patch);
    expect(diff).toContain('+++ souls/w.md\n@@ -1,3 +1,3 @@\n-Decide.\n-Delegate.\n+Think, $&.\n+Spawn.\n End\n');
    expect(read('w')).toBe(WINDOWS);
    for (const _ of [1, 2]) expect(await souls.patch('a/1', ['brain', 'w'], patch, diff)).toEqual({ ok: true });
    expect(read('w')).toBe('\uFEFFThink, $&.\r\nSpawn.\r\nEnd');
    expect([soul('brain').text, events]).toEqual([patch.text, ['changed']]);
    for (const _ of [1, 2]) expect(await souls.unpatch('a/1')).toEqual({ restored: ['brain', 'w'], skipped: [] });
    expect([read('brain'), read('w')]).toEqual([BRAIN, WINDOWS]);
    expect(await souls.around('a/1', 'brain')).toMatchObject({
      before: { text: patch.find },
      after: { text: patch.text },
    });
  });

  test.each([
    [['brain'], { find: 'Absent', text: 'x' }, 'not in souls/brain.md'],
    [['brain'], { find: 'De', text: 'x' }, 'more than once'],
    [['brain'], { find: 'role: brain', text: 'role: worker' }, 'no soul is a Brain'],
    [['brain'], { text: ' ' }, 'nothing to append'],
    [['protocol'], { text: 'x' }, 'cannot be patched'],
    [['brain', '../other'], { text: 'x' }, 'no soul with the id'],
  ])('%j with %j is refused', async (agents, refused, reason) => {
    const { souls } = await open();
    expect(await souls.draft(agents, refused)).toEqual({ ok: false, reason: expect.stringContaining(reason) });
  });

  test('an edit elsewhere leaves an approval good, and an edit of the same line voids it', async () => {
    const { souls, file, read } = await open({});
    const word = { find: 'Decide', text: 'Choose' };
    const { diff } = await souls.draft(['brain'], word);
    writeFileSync(file('brain'), BRAIN.replace('Decide.', 'Decide to delete.'));
    expect(await souls.patch('k', ['brain'], word, diff)).toMatchObject({ ok: false });
    writeFileSync(file('brain'), BRAIN.replace('Decide.', 'First.\nDecide.'));
    expect(await souls.patch('k', ['brain'], word, diff)).toEqual({ ok: true });
    expect(read('brain')).toContain('First.\nChoose.');
  });

  test('taking back keeps later changes, and skips a soul while its patched lines are rewritten', async () => {
    const { souls, apply, file, read } = await open({ 'w.md': 'Work.' });
    await apply('k', ['brain', 'w'], { text: 'Rule.' });
    expect(read('w')).toBe('Work.\n\nRule.\n');
    appendFileSync(file('brain'), 'Later.\n');
    writeFileSync(file('w'), 'Work.\n\nMy own rule.\n');
    expect(await souls.unpatch('k')).toEqual({ restored: ['brain'], skipped: ['w'] });
    expect([read('brain'), read('w')]).toEqual([`${BRAIN}Later.\n`, 'Work.\n\nMy own rule.\n']);
    writeFileSync(file('w'), 'Work.\n\nRule.\n');
    expect(await souls.unpatch('k')).toEqual({ restored: ['brain', 'w'], skipped: [] });
    expect([read('brain'), read('w')]).toEqual([`${BRAIN}Later.\n`, 'Work.']);
  });

  test.each([
    ['finished', 'Work.', true, `${BRAIN}\nRule.\n`, 'Work.\n\nRule.\n'],
    ['rolled back when a soul was edited meanwhile', 'Other.', false, BRAIN, 'Other.'],
  ])('a patch cut short between two files is %s', async (_name, left, ok, brain, worker) => {
    const { souls, store, file, read } = await open({ 'w.md': 'Work.' });
    const { diff } = await souls.draft(['brain', 'w'], { text: 'Rule.' });
    const run = () => souls.patch('k', ['brain', 'w'], { text: 'Rule.' }, diff);
    await run();
    const kept = join(store, 'patches/k.json');
    writeFileSync(kept, JSON.stringify({ ...JSON.parse(readFileSync(kept, 'utf8')), done: false }));
    writeFileSync(file('w'), left);
    expect(await run()).toMatchObject({ ok });
    expect([read('brain'), read('w')]).toEqual([brain, worker]);
  });
});
