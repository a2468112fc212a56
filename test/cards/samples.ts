import type { Inventory } from '../../src/core/plan/plan.ts';
import type { Scope, Target } from '../../src/core/plan/scope.ts';
import type { Notice, NoticeOf } from '../../src/core/post/notice.ts';
import type { Settings } from '../../src/core/settings.ts';

export const OWNER = '100200300400500600';
/** 09:00 on a Monday in Tokyo. */
export const NOW = Date.parse('2027-01-04T00:00:00Z');

const agent = (id, name, role, channel?) => ({
  id,
  name,
  role,
  channel,
  description: '',
  backend: 'claude',
  defaults: {},
});

export const settings: Settings = {
  owners: [OWNER],
  agents: [
    agent('brain', 'Brain', 'brain'),
    agent('sales', 'Sales', 'brain', '777'),
    agent('overseer', 'Overseer', 'overseer'),
    agent('worker', 'Worker', 'worker'),
  ],
  limits: { jobs: 4, depth: 3, treeJobs: 20, relayTurns: 12, jobMinutes: 60, usdPerDay: 50, contextTokens: 60_000 },
  resources: [{ name: 'design-app', exclusive: true }],
  shared: ['desktop'],
  sandboxed: true,
  timeZone: 'Asia/Tokyo',
};

export const target = (path: string): Target => {
  const tidy = path.replace(/\/$/, '');
  return { path: tidy, key: `/w/${tidy}`, kind: tidy === path ? 'file' : 'folder' };
};

export const scope = (some: Partial<Scope> = {}): Scope => ({
  writes: [],
  edits: [],
  scans: [],
  resources: [],
  sheets: [],
  network: false,
  ...some,
});

export const planned = (id: string, some: Partial<Scope> = {}, task = 'Write it up') => ({
  id,
  task,
  scope: scope({ writes: [target(`jobs/${id}/`)], ...some }),
  after: [],
  found: [],
});

export const planOf = (some: Partial<Inventory>): NoticeOf<'plan'> => ({
  kind: 'plan',
  plan: 'plan-1',
  by: 'brain',
  inventory: { rows: [], live: [], shared: ['desktop'], overlaps: [], asks: ['several'], sandboxed: true, ...some },
});

type Samples = { [K in Notice['kind']]: Omit<NoticeOf<K>, 'kind'> };

/** One notice of every kind. Text that is not the runtime's goes through `x`, and each list is `times` as long. */
export function samples(x = (text: string) => text, times = 1): Notice[] {
  const many = <T>(...items: T[]): T[] => Array.from({ length: times }, () => items).flat();
  const [job, brain, path] = [x('article-a'), x('brain'), x('記事/第3章.md')];
  const address = { agent: brain, room: 'main' } as const;
  const mismatches = [{ kind: 'spawn' as const, sentence: x('I’m spawning the research job now.') }];
  const sheet = { id: x('1AbC-ledger'), tab: x('売上') };
  const all: Samples = {
    said: {
      agent: 'brain',
      text: 'On it.',
      enclosures: [{ path, file: '/copies/1', bytes: 5 }],
      deeds: many<NoticeOf<'said'>['deeds'][number]>(
        { did: 'wrote', paths: many(path) },
        { did: 'started', jobs: many(job) },
        { did: 'scheduled', id: x('morning'), next: NOW, timeZone: 'America/New_York', recurring: true },
        { did: 'refused', action: 'cancel', reason: x('"etl" has already ended.') },
      ),
    },
    skipped: { skipped: many({ name: x('voice-message.ogg'), why: 'no-transcriber' }) },
    'queue-full': { agent: brain, waiting: 500 },
    replace: {
      from: address,
      order: { op: 'write', path, content: x('# Title\n\nNew text') },
      version: { key: 'k', hash: 'h' },
    },
    replaced: { key: x('replace-9'), result: { op: 'write', path, outcome: 'done', version: { key: 'k', hash: 'h' } } },
    'set-aside': {
      address,
      items: many({
        from: { kind: 'owner', name: 'Aoi' },
        text: x('Sum up March'),
        cause: { chain: 'c', by: 'owner' },
      }),
      why: 'failed',
      detail: x('exit code 1'),
    },
    plan: {
      ...planOf({
        rows: many<Inventory['rows'][number]>(
          {
            ...planned(
              job,
              {
                writes: [target(x('articles/a/'))],
                scans: [target(x('articles/'))],
                resources: [x('design-app')],
                sheets: [sheet],
              },
              x('春の新商品を紹介する記事を書き、バナーを作る'),
            ),
            found: [
              { at: x('scripts/log.py:12'), kind: 'sheet', sheet },
              { at: x('scripts/log.py:30'), kind: 'outside', path: x('/etc/hosts') },
              { at: x('scripts/run.sh:4'), kind: 'unknown', what: x('$OUT/a.png'), why: 'computed' },
            ],
          },
          {
            ...planned(
              x('article-b'),
              { edits: [target(x('index.md'))], resources: [x('design-app')] },
              x('Update the index and draw its banner'),
            ),
            after: [job],
          },
        ),
        live: many(planned(x('backup'))),
        shared: many(x('desktop'), x('~/Desktop')),
        overlaps: many<Inventory['overlaps'][number]>(
          { kind: 'resource', what: x('design-app'), jobs: [job, x('article-b')] },
          { kind: 'scan', what: x('articles/'), jobs: [job, x('backup')] },
        ),
        asks: ['edits', 'resource', 'several'],
      }),
      by: brain,
      dropped: [x('banner')],
    },
    'plan-ended': {
      ms: 4_380_000,
      results: many<NoticeOf<'plan-ended'>['results'][number]>(
        { job, ending: { as: 'verified' }, counts: { verified: 2, deleted: 1 } },
        { job: x('article-b'), ending: { as: 'unverified', unmet: [path] }, counts: { missing: 1 } },
        { job: x('banner'), ending: { as: 'denied', tools: [x('WebFetch')] }, counts: {} },
      ),
    },
    job: {
      job,
      parent: x('series'),
      task: x('Write the article'),
      status: { is: 'queued', wait: { for: 'lock', what: x('design-app'), place: 2 } },
    },
    progress: { job, status: { is: 'running' }, attempt: 2, steps: 14, doing: x('Bash: ls -la'), since: NOW },
    verdict: {
      job,
      ending: { as: 'unverified', unmet: [x('out/b.md')] },
      enclosures: many({ path: x('out/big.png'), error: x('too large') }),
      verdict: {
        files: many<NonNullable<NoticeOf<'verdict'>['verdict']>['files'][number]>(
          { path: x('old.md'), status: 'deleted', claimed: false },
          { path: x('out/b.md'), status: 'missing', claimed: true },
          { path: x('ledger.csv'), status: 'refused', claimed: false, why: 'encoding' },
          { path, status: 'verified', claimed: true, bytes: 10 },
        ),
        counts: { deleted: times, missing: times, refused: times, verified: times },
        failedClaims: 1,
        trespasses: [],
        trespassCount: 0,
      },
    },
    trespass: { job, trespasses: many({ path: x('desktop/memo.txt'), tried: 'delete' }), count: times + 2 },
    clash: {
      job,
      files: many({ path, status: 'verified', claimed: true, clash: true, savedAs: x('記事/第3章.article-a.md') }),
    },
    ask: { job, question: x('Formal or casual?') },
    suspect: { job, reason: x('Scripts cannot run.') },
    recheck: { job, reason: x('Scripts cannot run.') },
    doubt: { job, worker: 'w', name: x('studio'), claim: 'c', resources: many(x('design-app')) },
    resume: { job, resources: many(x('design-app')), network: true },
    'tree-limit': { root: job, limit: 'depth', value: 3 },
    stopped: { jobs: many(job), turns: 1 },
    held: { resource: x('design-app'), user: OWNER, until: NOW },
    merge: {
      job,
      repo: x('app'),
      check: { state: 'failed', output: x('FAIL a.test.ts\n1 failed') },
      branch: {
        name: x('banto/article-a'),
        into: x('main'),
        commit: '0123456789abcdef0123456789abcdef01234567',
        changes: many<NoticeOf<'merge'>['branch']['changes'][number]>(
          { path: x('src/a.ts'), change: 'modified', added: 3, removed: 1 },
          { path: x('LICENSE'), change: 'deleted', added: 0, removed: 21 },
        ),
        changeCount: 2 * times,
        patchFile: '/patches/1',
      },
    },
    merged: { job, into: x('main'), result: { state: 'dirty', paths: many(x('src/a.ts')) } },
    undone: { what: job, result: { restored: many(path), removed: many(x('new.md')), skipped: many(x('index.md')) } },
    corrected: { agent: brain, mismatches },
    alert: {
      agent: brain,
      address,
      mismatches,
      deeds: [
        { did: 'wrote', paths: many(x('TASKS.md')) },
        { did: 'unbacked', kinds: ['spawn'] },
      ],
    },
    exchange: { from: x('overseer'), to: brain },
    incident: { troubles: many({ kind: 'unbacked', who: brain, detail: x('I’m spawning it.'), at: NOW }) },
    'go-on': { chain: 'c', agent: brain, turns: 12, relay: true },
    patch: {
      patch: x('patch-7'),
      agents: many(brain, x('sales')),
      why: x('It forgets the action.'),
      diff: x(
        '--- a/brain.md\n+++ b/brain.md\n@@ -1,1 +1,2 @@\n Be brief.\n+Write ACTIONS first, and only then say what you did.',
      ),
    },
    patched: { patch: x('patch-7'), agents: many(brain), replays: 3 },
    replayed: { patch: x('patch-7'), turns: 3, before: 0, after: 2, unknown: 1 },
    unpatched: { patch: x('patch-7'), restored: many(brain), skipped: many(x('sales')) },
    outage: { cause: 'usage-limit', until: NOW },
    credentials: { backend: x('claude'), detail: x('401 invalid x-api-key') },
    'daily-cap': { day: '2027-01-04', spent: 50.12, cap: 50, more: 50 },
    'schedule-held': { schedule: x('morning'), jobs: many(job) },
    late: { schedule: x('morning'), due: NOW, timeZone: 'Asia/Tokyo' },
    'schedule-paused': { schedule: x('morning'), runs: 3, ending: { as: 'blocked', reason: x('The site is down.') } },
    digest: {
      tally: { ended: 5, verified: 4, usd: 1.2, heldPings: 1 },
      unknownRuns: 2,
      troubled: many({ job, ending: { as: 'failed', why: 'time' } }),
      waiting: many({ kind: 'merge', about: job }),
      live: many(x('backup')),
    },
    'not-live': { job },
    unheard: { job },
    heard: { via: 'api', from: x('ci'), text: x('The build is red.'), files: many(path) },
    restart: { settings: many(x('BANTO_PORT')) },
    'invalid-settings': { detail: x('banto.yaml: limits.jobs must be a number') },
    fault: { about: x('publish'), detail: x('EIO') },
  };
  return Object.entries(all).map(([kind, notice]) => ({ kind, ...notice }) as Notice);
}
