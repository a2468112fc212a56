import { expect, test } from 'vitest';
import { statuses } from '../../../src/core/job/status.ts';
import { createWorld } from '../world.ts';

const MINUTE = 60_000;
const children = (...jobs) => ({
  spawn: jobs.map((job) => ({ prompt: 'Part', ...(typeof job === 'string' ? { id: job } : job) })),
});
const waitOf = (world, id) => statuses(world.state, world.now).get(id).wait;

test('jobs start up to the limit, and the Brain gets one turn at the end of the plan', () => {
  const world = createWorld({ limits: { jobs: 2 } });
  world.spawn('a', 'b', 'c');
  for (const [id, running] of [
    ['a', ['a', 'b']],
    ['b', ['b', 'c']],
    ['c', ['c']],
  ]) {
    expect([world.running(), world.turnOf()]).toEqual([running, undefined]);
    world.report(id);
  }
  expect(world.heardBy().match(/Verdict on job/g)).toHaveLength(3);
  expect([world.notices('plan-ended').length, world.pings()]).toEqual([1, ['plan']]);
});

test('a failed claim keeps the jobs after it from starting', () => {
  const world = createWorld();
  world.missing.add('x.md');
  world.spawn('a', { id: 'b', after: ['a'] }, { id: 'c', after: ['b'] });
  world.report('a', { outputs: ['x.md', 'y.md'] });
  expect(['a', 'b', 'c'].map(world.ending)).toEqual([
    { as: 'unverified', unmet: ['x.md'] },
    { as: 'skipped', after: 'a' },
    { as: 'skipped', after: 'b' },
  ]);
});

test('a denied tool with no output is blocked, naming the tool', () => {
  const world = createWorld();
  world.spawn('a');
  world.report('a', {}, { denied: ['Write'] });
  expect(world.ending('a')).toEqual({ as: 'denied', tools: ['Write'] });
});

test('an exclusive resource is first come, first served, and frees only when its holder is gone', () => {
  const world = createWorld();
  const app = (id, ...more) => ({ id, resources: ['app', ...more] });
  world.spawn({ id: 'printing', resources: ['printer'] }, app('first'), app('both', 'printer'), app('last'), {
    id: 'free',
    resources: ['api'],
  });
  expect(world.running()).toEqual(['printing', 'first', 'free']);
  expect(waitOf(world, 'last')).toEqual({ for: 'lock', what: 'app', place: 2 });
  world.obeys = false;
  world.command('stop', { job: 'first' });
  world.report('printing');
  expect([world.running(), world.notices('stopped')]).toEqual([['free'], []]);
  world.failRun('first', 'aborted');
  expect([world.running(), world.notices('stopped').length]).toEqual([['both', 'free'], 1]);
});

test('a person takes their turn with a resource', () => {
  const world = createWorld();
  world.spawn({ id: 'a', resources: ['app'] });
  world.command('hold', { resource: 'app', ms: 30 * MINUTE });
  world.spawn({ id: 'b', resources: ['app'] });
  world.pass(MINUTE);
  world.report('a');
  world.pass(29 * MINUTE);
  expect([world.running(), world.notices('held').length]).toEqual([[], 1]);
  world.pass(MINUTE);
  expect(world.running()).toEqual(['b']);
});

test('a parent lends its slot and locks, and continues with the verdicts', () => {
  const world = createWorld({ limits: { jobs: 1 } });
  world.spawn({ id: 'parent', resources: ['app'] }, { id: 'rival', resources: ['app'] });
  world.report('parent', children({ id: 'x', resources: ['app'] }, 'y'));
  expect(world.posts('plan').at(-1)).toMatchObject({
    choices: [],
    volume: 'silent',
    room: `thread:${world.state.jobs.get('parent').posts.head}`,
  });
  expect(world.state.jobs.get('x').scope.writes[0].path).toBe('jobs/parent/x');
  for (const id of ['x', 'y']) world.report(id);
  expect(world.running()).toEqual(['parent']);
  expect(
    world
      .runOf('parent')
      .mail.map(({ text }) => text)
      .join(),
  ).toMatch(/Verdict on job x[^]*Verdict on job y/);
});

test.each([
  ['an approved parent, inside its scope', { network: true }, [{ id: 'x', network: true }, 'y'], []],
  ['an approved parent, wider', { network: true }, [{ id: 'x', writes: ['elsewhere/'] }], ['wider']],
  ['a silent parent, one child', {}, ['x'], []],
  ['a silent parent, two children', {}, ['x', 'y'], ['several']],
  ['a silent parent, a child with network', {}, [{ id: 'x', network: true }], ['wider', 'network']],
])('children of %s', (_, parent, jobs, asks) => {
  const world = createWorld();
  world.spawn({ id: 'parent', ...parent });
  world.report('parent', children(...jobs));
  expect(world.notices('plan').at(-1).inventory.asks).toEqual(asks);
});

test('when every job asks for five more, the limits hold, with one notice, and everything ends', () => {
  const world = createWorld();
  world.spawn({ id: 'root', network: true });
  let made = 0;
  for (let [id] = world.running(); id; [id] = world.running()) {
    expect(world.running().length).toBeLessThanOrEqual(4);
    world.report(id, children(...Array.from({ length: 5 }, () => `j${made++}`)));
  }
  const all = [...world.state.pastJobs.values()];
  expect([world.state.jobs.size, world.notices('tree-limit').length]).toEqual([0, 1]);
  expect([all.length, Math.max(...all.map(({ ancestors }) => ancestors.length))]).toEqual([16, 2]);
});

test("children that each need the other tree's lock do not wait for ever", () => {
  const world = createWorld();
  world.spawn({ id: 'p', resources: ['app'] }, { id: 'q', resources: ['printer'] });
  for (const [parent, id, resource] of [
    ['p', 'x', 'printer'],
    ['q', 'y', 'app'],
  ]) {
    world.report(parent, children({ id, resources: [resource] }));
    world.tap('plan');
  }
  expect([world.ending('y'), world.running()]).toEqual([{ as: 'failed', why: 'deadlock' }, ['q']]);
});

test('stopping a job stops its tree, and that holds after a restart', () => {
  const world = createWorld();
  world.spawn({ id: 'p', network: true }, 'other');
  world.report('p', children('x', 'y'));
  world.obeys = false;
  world.command('stop', { job: 'p' });
  world.boot();
  expect(['p', 'x', 'y'].map((id) => world.ending(id).as)).toEqual(['stopped', 'stopped', 'stopped']);
  expect([world.running(), world.notices('stopped').length]).toEqual([['other'], 1]);
});

test('a job blocked in company is suspect, and is checked again alone, once', () => {
  const world = createWorld();
  world.spawn('a', 'b');
  world.report('a', { blocked: 'Scripts cannot run' });
  expect(world.heardBy()).toContain('suspect');
  world.spawn('later');
  expect(world.running()).toEqual(['b']);
  world.report('b');
  expect([world.running(), world.state.jobs.get('a').attempt]).toEqual([['a'], 2]);
  world.report('a', { blocked: 'Scripts cannot run' });
  expect([world.ending('a').checked, world.running()]).toEqual(['alone', ['later']]);
});

test.each([
  ['yes', undefined],
  ['no', 'suspect'],
])('with a resource, a card asks first; after a %s', (choice, checked) => {
  const world = createWorld();
  world.spawn({ id: 'a', resources: ['api'] }, 'b');
  world.report('b');
  world.report('a', { blocked: 'No' });
  expect(world.running()).toEqual([]);
  world.tap('recheck', choice);
  expect([world.ending('a')?.checked, world.running()]).toEqual([checked, checked ? [] : ['a']]);
});

test('a question pings, stops the clock, and its answer resumes the job', () => {
  const world = createWorld();
  world.spawn('a');
  world.report('a', { ask: 'Red or blue?' });
  world.pass(600 * MINUTE);
  expect([world.pings(), world.running()]).toEqual([['ask'], []]);
  world.say('blue', { channel: world.threadOf('a') });
  expect(world.runOf('a').mail.at(-1)).toMatchObject({ from: { kind: 'owner' }, text: 'blue' });
});

test('words that a run could not be handed are answered before the job ends', () => {
  const world = createWorld();
  world.spawn('a');
  world.say('in French', { channel: world.threadOf('a') });
  world.report('a');
  expect(world.runOf('a').mail[0].text).toBe('in French');
});

test('writing in the thread of an ended job follows it up in its context; a retry starts afresh', () => {
  const world = createWorld();
  world.spawn('a');
  const { home } = world.state.jobs.get('a');
  world.report('a');
  world.say('shorter', { channel: world.threadOf('a') });
  expect(world.state.jobs.get('a')).toMatchObject({ home, attempt: 2, run: { mail: [{ text: 'shorter' }] } });
  world.report('a');
  world.command('retry', { job: 'a' });
  expect(world.state.jobs.get('a').home).not.toBe(home);
});

test('a silent job is shown as stalled, and ended at its deadline', () => {
  const world = createWorld();
  world.spawn('a');
  world.pass(10 * MINUTE);
  expect(world.notices('job')[0].status).toEqual({ is: 'stalled' });
  world.pass(50 * MINUTE);
  expect(world.ending('a')).toEqual({ as: 'failed', why: 'time' });
});

test('after a crash a job resumes as a new attempt: by itself, unless it may have acted outside', () => {
  const world = createWorld();
  world.spawn('plain', { id: 'online', network: true });
  const { id } = world.runOf('plain');
  world.boot();
  expect([world.running(), world.runOf('plain').id === id, world.state.jobs.get('plain').attempt]).toEqual([
    ['plain'],
    false,
    2,
  ]);
  world.tap('resume');
  expect(world.running()).toEqual(['plain', 'online']);
});

test("when an agent cancels a plan's last job, the rest is still summed up", () => {
  const world = createWorld();
  world.spawn('a', 'b');
  world.report('a');
  world.say('overseer: b is stuck');
  world.answer('overseer', 'So it is.', { cancel: ['b'] });
  expect([world.notices('plan-ended').length, world.heardBy()]).toEqual([1, expect.stringContaining('Sum up')]);
});

test('an approved job that is skipped for one of another plan is shown, and costs no turn', () => {
  const world = createWorld();
  world.spawn('a');
  world.spawn({ id: 'b', after: ['a'] });
  world.command('stop', { job: 'a' });
  expect(world.notices('plan-ended')).toMatchObject([{ results: [{ job: 'b', ending: { as: 'skipped' } }] }]);
  expect(world.turnOf()).toBeUndefined();
});

test('a job that is followed up after a stop is told that its files are gone', () => {
  const world = createWorld();
  world.spawn('a');
  world.command('stop');
  world.say('carry on', { channel: world.threadOf('a') });
  expect(world.runOf('a').mail).toMatchObject([{ text: expect.stringContaining('is gone') }, { text: 'carry on' }]);
});

test('a follow-up that makes no claim good leaves a job unverified', () => {
  const world = createWorld();
  world.missing.add('x.md');
  world.spawn('a');
  world.report('a', { outputs: ['x.md'] });
  world.say('where is it?', { channel: world.threadOf('a') });
  world.report('a', {}, { prose: 'Sorry.' });
  expect(world.ending('a')).toEqual({ as: 'unverified', unmet: ['x.md'] });
});

test('a job that is checked again alone is told again what the owner said', () => {
  const world = createWorld();
  world.spawn('a', 'b');
  world.report('a', { ask: 'Which language?' });
  world.say('French', { channel: world.threadOf('a') });
  world.report('b');
  world.report('a', { blocked: 'No' });
  expect(world.runOf('a').mail.map(({ text }) => text)).toEqual(['French']);
});

test('only words written after a question can answer it, and they outlast a look-up', () => {
  const world = createWorld();
  const tellJob = { message: [{ to: 'a', text: 'See above' }] };
  world.spawn('a');
  world.say('yes, go ahead');
  world.report('a', { ask: 'May I overwrite the site?' });
  world.answer('brain', 'Very well.', tellJob);
  expect(world.running()).toEqual([]);
  world.say('no, leave the site');
  world.answer('brain', '', { read_files: ['site.md'] });
  world.answer('brain', 'Very well.', tellJob);
  expect(world.runOf('a').mail.filter(({ from }) => from.kind === 'owner')).toMatchObject([
    { text: 'no, leave the site' },
  ]);
});

test('words that a job never answered are not lost with it', () => {
  const world = createWorld();
  world.spawn('a');
  world.say('in French', { channel: world.threadOf('a') });
  world.failRun('a', 'crashed');
  expect([world.notices('unheard').length, world.heardBy()]).toEqual([1, expect.stringContaining('| in French')]);
});

test('eighty long reports fit in one turn, with every verdict', () => {
  const world = createWorld();
  const ids = Array.from({ length: 80 }, (_, job) => `j${job}`);
  world.spawn(...ids);
  for (const id of ids) world.report(id, {}, { prose: 'x'.repeat(12_000) });
  expect([world.heardBy().length < 110_000, world.heardBy().match(/Verdict on job/g).length]).toEqual([true, 80]);
});

test('after a start with Discord down, work waits a while for a stop that may be there', () => {
  const world = createWorld();
  world.spawn('a');
  world.boot({ caughtUp: false });
  world.submit({ type: 'linked', link: 'down' });
  expect(world.running()).toEqual([]);
  world.pass(MINUTE);
  expect(world.running()).toEqual(['a']);
});
