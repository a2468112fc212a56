import { expect, test } from 'vitest';
import { confirm, draft } from '../../../src/core/plan/draft.ts';
import { createWorld, OWNER, target } from '../world.ts';

const asksOf = (world) => world.notices('plan').at(-1).inventory.asks;
const found = (kind, more) => [{ at: 'run.py:3', kind, ...more }];

test.each([
  ['one plain job', [{}], {}, []],
  ['two jobs', [{}, { id: 'b' }], {}, ['several']],
  ['edits', [{ edits: ['a.md'] }], {}, ['edits']],
  ['a repository', [{ repo: 'app/' }], {}, ['repo']],
  ['network', [{ network: true }], {}, ['network']],
  ['a resource', [{ resources: ['api'] }], {}, ['resource']],
  ['a found resource', [{}], { a: found('resource', { name: 'app' }) }, ['resource']],
  ['a found sheet', [{}], { a: found('sheet', { sheet: { id: 's' } }) }, ['outside']],
  ['a found path outside', [{}], { a: found('outside', { path: '/etc/x' }) }, ['outside']],
  ['a found path', [{}], { a: found('write', { target: target('out/x.csv') }) }, ['found']],
  ['a found path in a shared folder', [{}], { a: found('write', { target: target('desktop/x.csv') }) }, []],
])('a plan with %s', (_, jobs, findings, asks) => {
  const world = Object.assign(createWorld(), { found: findings });
  world.propose(...jobs.map((job) => ({ id: 'a', ...job })));
  expect(asksOf(world)).toEqual(asks);
  expect([world.running().length, world.pings().length]).toEqual(asks.length > 0 ? [0, 1] : [1, 0]);
});

test('a plan beside a live job asks, and shows where they meet', () => {
  const world = createWorld();
  world.spawn({ id: 'live', writes: ['out/report.md', 'data/'], edits: ['book/'], resources: ['app'] });
  world.propose(
    { id: 'a', writes: ['out/report.md'], scans: ['data/'], resources: ['app'] },
    { id: 'b', writes: ['data/b.csv'], edits: ['book/1.md'] },
  );
  expect(asksOf(world)).toContain('beside-live');
  expect(world.notices('plan').at(-1).inventory.overlaps).toEqual([
    { kind: 'edits', what: 'book/1.md', jobs: ['live', 'b'] },
    { kind: 'resource', what: 'app', jobs: ['live', 'a'] },
    { kind: 'same-file', what: 'out/report.md', jobs: ['live', 'a'], places: ['out/report.md', 'out/report.a.md'] },
    { kind: 'scan', what: 'data/', jobs: ['a', 'live', 'b'] },
    { kind: 'same-folder', what: 'data/', jobs: ['live', 'b'] },
  ]);
});

test('jobs that scan one place are one overlap, in which no job meets only itself', () => {
  const world = createWorld();
  world.propose(
    { id: 'a', scans: ['out/', 'own/'], writes: ['own/a.md'] },
    { id: 'b', scans: ['out/'], writes: ['out/b.md'] },
    { id: 'c', scans: ['out/'], writes: ['out/c.md'] },
  );
  expect(world.notices('plan').at(-1).inventory.overlaps).toEqual([
    { kind: 'scan', what: 'out/', jobs: ['a', 'b', 'c'], alsoScanning: ['b', 'c'] },
  ]);
});

test.each([
  ['a live id', [{ id: 'live' }], /is live/],
  ['one id twice', ['a', 'a'], /Two jobs/],
  [
    'a cycle',
    [
      { id: 'a', after: ['b'] },
      { id: 'b', after: ['a'] },
    ],
    /cycle: a, b/,
  ],
  ['an unknown job to run after', [{ id: 'a', after: ['nobody'] }], /"nobody"/],
  ['an unknown soul', [{ id: 'a', soul: 'poet' }], /There are: worker/],
  ["the overseer's soul", [{ id: 'a', soul: 'overseer' }], /no such worker soul/],
  ['an unknown resource', [{ id: 'a', resources: ['moon'] }], /There are: app/],
  ['a path outside', ['fine', { id: 'a', writes: ['../x/'] }], /a: That is outside/],
])('a spawn with %s is refused whole, and the Brain is told why', (_, jobs, reason) => {
  const world = createWorld();
  world.spawn('live');
  world.propose(...jobs);
  expect([...world.state.jobs.keys()]).toEqual(['live']);
  expect(world.heardBy()).toMatch(reason);
});

test('an id used before gets a suffix, and after follows it', () => {
  const world = createWorld();
  world.spawn('a');
  world.report('a');
  world.spawn('a', { id: 'b', after: ['a'] });
  expect([world.running(), world.state.jobs.get('b').after]).toEqual([['a-2'], ['a-2']]);
});

test("only the first owner's answer counts, and both at once mean no", () => {
  const world = createWorld();
  world.propose('a', 'b');
  world.tap('plan', 'yes', 'stranger');
  world.pass(7 * 86_400_000);
  expect([world.running(), world.owed('tick')]).toEqual([[], []]);
  const answers = [
    { choice: 'yes', user: OWNER },
    { choice: 'no', user: OWNER },
  ];
  world.submit({ type: 'answered', ref: `ref-${world.posts('plan')[0].id}`, answers });
  world.tap('plan');
  expect([world.state.jobs.size, world.posts('plan')[0].answer]).toMatchObject([0, { choice: 'no', by: OWNER }]);
  expect(world.heardBy()).toContain('said no to your plan (a, b)');
});

test('a reply to a card is the reason for a no', () => {
  const world = createWorld();
  world.propose('a', 'b');
  world.say('too many', { replyTo: { ref: `ref-${world.posts('plan')[0].id}`, author: 'Banto', text: '' } });
  expect(world.heardBy()).toContain('Their reason:\n| too many');
});

test('a yes starts nothing if the targets have grown, and a new card asks', () => {
  const world = createWorld();
  world.propose('a', 'b');
  world.found = { b: found('write', { target: target('ledger/') }) };
  world.tap('plan');
  expect([world.running(), world.notices('plan').map(({ replaces }) => replaces)]).toEqual([[], [undefined, true]]);
  world.tap('plan');
  expect(world.state.jobs.get('b').scope.writes.map(({ path }) => path)).toEqual(['jobs/b', 'ledger']);
  expect(world.running()).toEqual(['a', 'b']);
});

test('a deleted card is posted again', () => {
  const world = createWorld();
  world.propose('a', 'b');
  world.submit({ type: 'deleted', ref: `ref-${world.posts('plan')[0].id}` });
  world.tap('plan');
  expect([world.posts('plan').length, world.running()]).toEqual([2, ['a', 'b']]);
});

test('a remembered scope starts later plans silently, until it grows, expires or is revoked', () => {
  const granted = () => {
    const world = createWorld();
    world.propose({ id: 'a', writes: ['articles/'], network: true }, 'b');
    world.tap('plan', 'always');
    return world;
  };
  const asks = (world, ...jobs) => (world.propose(...jobs), asksOf(world).length > 0);
  const inside = { id: 'c', writes: ['articles/c/'], network: true };
  expect(asks(granted(), inside, 'd')).toBe(false);
  expect(asks(granted(), inside, 'd', 'e')).toBe(true);
  expect(asks(granted(), { ...inside, writes: ['books/'] })).toBe(true);
  expect(asks(granted(), { ...inside, edits: ['articles/old.md'] })).toBe(true);
  const [expired, revoked] = [granted(), granted()];
  expired.now += 30 * 86_400_000;
  revoked.command('revoke', { grant: [...revoked.state.grants.keys()][0] });
  expect([asks(expired, inside), asks(revoked, inside)]).toEqual([true, true]);
});

test('a plan that was never approved cannot be started by a retry', () => {
  const world = createWorld();
  world.propose('a', 'b');
  world.tap('plan', 'no');
  world.command('retry', { job: 'a' });
  expect(world.running()).toEqual([]);
});

test("replacing someone else's file takes a card", () => {
  const world = createWorld();
  world.say('fix it');
  world.answer('brain', 'Here.', { write_files: [{ path: 'theirs.md', content: 'new' }] });
  expect(world.notices('replaced')).toEqual([]);
  world.tap('replace');
  expect(world.notices('replaced')).toMatchObject([{ result: { outcome: 'done' } }]);
});

test("an id that differs from another only in case, or is a talking agent's, gets a suffix", () => {
  const world = createWorld();
  world.spawn('Notes', 'notes', 'Brain', 'worker');
  expect(world.running()).toEqual(['Notes', 'notes-2', 'Brain-2', 'worker']);
});

test('a file that another job edits is published apart, and stays so if that job ends before the yes', () => {
  const world = createWorld();
  world.spawn({ id: 'editor', edits: ['a.md'] });
  world.propose({ id: 'writer', writes: ['a.md'] });
  expect(world.notices('plan').at(-1).inventory.overlaps).toMatchObject([{ places: ['a.md', 'a.writer.md'] }]);
  world.report('editor');
  world.tap('plan');
  expect(world.state.jobs.get('writer').scope.writes).toMatchObject([{ publishAs: 'a.writer.md' }]);
});

test('a spawn is refused if its tree filled up while its places were being surveyed', () => {
  const world = createWorld({ limits: { treeJobs: 3 } });
  world.spawn('top', 'other');
  const late = draft(world.state, { spawn: [{ id: 'late', prompt: 'Work' }] }, world.state.jobs.get('top'));
  world.report('top', { spawn: ['a', 'b'].map((id) => ({ id, prompt: 'Work' })) });
  expect([late.ok, confirm(world.state, late, world.state.jobs.get('top'))]).toMatchObject([
    true,
    { limit: 'treeJobs' },
  ]);
});

test('an id that got a suffix still means its live job', () => {
  const world = createWorld();
  world.spawn('a');
  world.report('a');
  world.spawn('a');
  world.spawn({ id: 'b', after: ['a'] });
  world.propose('a');
  expect([world.running(), world.heardBy()]).toEqual([['a-2'], expect.stringContaining('"a-2" is live')]);
  world.answer('brain', 'Never mind.', { cancel: ['a'] });
  expect(world.ending('a-2').as).toBe('stopped');
});

test('a job that is cancelled and spawned again in one reply gives way, with its output file', () => {
  const world = createWorld();
  const job = { id: 'a', prompt: 'Work', writes: ['report.md'] };
  world.spawn(job);
  world.obeys = false;
  world.say('start again');
  world.answer('brain', 'Here is the plan.', { cancel: ['a'], spawn: [job] });
  expect(world.running()).toEqual(['a-2']);
  expect(world.state.jobs.get('a-2').scope.writes[0].publishAs).toBeUndefined();
  world.propose('a');
  expect(world.heardBy()).toContain('"a-2" is live');
});

test('a remembered plan does not let one job have what its jobs had between them', () => {
  const world = createWorld();
  world.propose({ id: 'a', network: true }, { id: 'b', edits: ['ledger.csv'] });
  world.tap('plan', 'always');
  world.propose({ id: 'c', network: true, edits: ['ledger.csv'] });
  expect(asksOf(world)).toContain('network');
});

test('jobs on one repository are shown to meet there, and still run together', () => {
  const world = createWorld();
  world.spawn({ id: 'a', repo: 'app/' }, { id: 'b', repo: 'app/' }, { id: 'c', repo: 'site/' });
  expect(world.notices('plan')[0].inventory.overlaps).toEqual([{ kind: 'same-repo', what: 'app/', jobs: ['a', 'b'] }]);
  expect(world.running()).toEqual(['a', 'b', 'c']);
});
