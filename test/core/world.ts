import { apply, type Fact } from '../../src/core/apply.ts';
import { ordersOf } from '../../src/core/conversation/file-actions.ts';
import { NO_LEGWORK } from '../../src/core/conversation/legwork.ts';
import { decide } from '../../src/core/decide.ts';
import { owed } from '../../src/core/owed.ts';
import { keyOf } from '../../src/core/post/room.ts';
import { describeTurn } from '../../src/core/prompts/turn.ts';
import { initialState } from '../../src/core/state.ts';
import { occurrence } from '../../src/host/occurrence.ts';
import { reply } from '../support/model/answers.ts';

export const OWNER = 'owner-1';

const agent = (id, role, more = {}) => ({
  id,
  name: id[0].toUpperCase() + id.slice(1),
  description: '',
  role,
  backend: 'claude',
  defaults: {},
  ...more,
});

export const SETTINGS = {
  owners: [OWNER],
  agents: [agent('brain', 'brain'), agent('overseer', 'overseer'), agent('worker', 'worker')],
  limits: {
    jobs: 4,
    depth: 3,
    treeJobs: 20,
    relayTurns: 12,
    jobMinutes: 60,
    usdPerJob: 5,
    usdPerDay: 50,
    contextTokens: 60_000,
  },
  resources: [
    { name: 'app', exclusive: true },
    { name: 'printer', exclusive: true },
    { name: 'api', exclusive: false },
  ],
  shared: ['desktop'],
  sandboxed: true,
  timeZone: 'UTC',
};

export const target = (path) => {
  const tidy = path.replace(/\/$/, '');
  return { path: tidy, key: `/w/${tidy}`, kind: /\.\w+$/.test(path) ? 'file' : 'folder' };
};

const failure = (kind, more = {}) => ({
  ok: false,
  failure: { kind, detail: kind, ...more },
  usage: { usd: 0, contextTokens: 0 },
});

/**
 * The three pure functions in a loop, with a clock that the test turns. Effects that call no model are done at once, as
 * on an obliging disk; model runs wait for the test. Facts go through JSON, as they do in the journal.
 */
export function createWorld({ limits = {}, ...settings } = {}) {
  const flights = new Map();
  let messages = 0;

  const world = {
    settings: { ...SETTINGS, ...settings, limits: { ...SETTINGS.limits, ...limits } },
    state: initialState,
    now: Date.parse('2030-03-01T12:00:00Z'),
    facts: [] as Fact[],
    /** What a survey finds, by job id. */
    found: {},
    /** Claimed files that are not there. */
    missing: new Set(),
    tasks: false,
    /** What an undo gives, where that matters. */
    undoes: undefined,
    /** While false, an aborted job's process stays. */
    obeys: true,

    submit(input) {
      const facts = JSON.parse(JSON.stringify(decide(world.state, input, world.now)));
      world.facts.push(...facts);
      world.state = facts.reduce(apply, world.state);
      for (let next = step(); next; next = step()) world.submit(next);
    },
    boot({ caughtUp = true } = {}) {
      flights.clear();
      world.submit({ type: 'booted', settings: world.settings });
      if (caughtUp) world.submit({ type: 'linked', link: 'live' });
    },
    /** Lets time pass, stopping at every deadline on the way. */
    pass(ms) {
      const end = world.now + ms;
      for (let tick = world.owed('tick')[0]; tick && tick.at <= end; tick = world.owed('tick')[0]) {
        world.now = tick.at;
        world.submit({ type: 'tick' });
      }
      world.now = end;
    },
    owed: (type) => owed(world.state, world.now).filter((effect) => effect.type === type),

    say(text, more = {}) {
      const empty = { spoken: [], forwarded: [], files: [], images: [], skipped: [] };
      world.submit({
        type: 'heard',
        user: OWNER,
        name: 'Owner',
        at: { channel: 'c1', ref: `m${++messages}` },
        text,
        ...empty,
        ...more,
      });
    },
    command: (type, more = {}) => world.submit({ type, user: OWNER, ...more }),
    /** The posts of one kind, in the order in which they were made. */
    posts: (kind) =>
      world.facts.flatMap((fact) =>
        fact.type === 'post.made' && fact.post.notice.kind === kind
          ? [{ ...fact.post, ...world.state.posts.get(fact.post.id) }]
          : [],
      ),
    notices: (kind) => world.posts(kind).map(({ notice }) => notice),
    pings: () =>
      world.facts.flatMap((fact) =>
        fact.type === 'post.made' && fact.post.volume === 'ping' ? [fact.post.notice.kind] : [],
      ),
    /** Answers the latest card of a kind. */
    tap: (kind, choice = 'yes', user = OWNER) =>
      world.submit({ type: 'answered', ref: `ref-${world.posts(kind).at(-1).id}`, answers: [{ choice, user }] }),
    /** The surface's id for a job's thread. */
    threadOf: (job) => `ref-${world.posts('job').find(({ notice }) => notice.job === job).id}`,

    turnOf: (id = 'brain') => world.owed('turn').find(({ conversation }) => conversation.agent === id),
    /** What the agent is being told, in a resident context or a fresh one. */
    heardBy(id = 'brain', fresh = false) {
      const { conversation, turn } = world.turnOf(id);
      return describeTurn(world.state, conversation, turn, { fresh, now: world.now });
    },
    finishTurn(id, outcome) {
      const { conversation, run } = world.turnOf(id);
      world.submit({ type: 'replied', conversation: keyOf(conversation), agent: id, run, outcome });
    },
    raw: (id, text, usage = {}) =>
      world.finishTurn(id, { ok: true, text, denied: [], usage: { usd: 0, contextTokens: 1000, ...usage } }),
    answer: (id, prose, actions?, usage?) => world.raw(id, reply(prose, actions), usage),
    failTurn: (id, kind, more?) => world.finishTurn(id, failure(kind, more)),
    /** The owner asks, the Brain spawns, and the owner approves if there is a card. */
    spawn(...jobs) {
      world.propose(...jobs);
      if (world.posts('plan').at(-1)?.choices.length) world.tap('plan');
    },
    propose(...jobs) {
      while (world.turnOf()) world.answer('brain', 'Noted.');
      world.say('go');
      world.answer('brain', 'Here is the plan.', {
        spawn: jobs.map((job) => ({ prompt: 'Work', ...(typeof job === 'string' ? { id: job } : job) })),
      });
    },

    running: () => world.owed('run').map(({ job }) => job.id),
    runOf: (id) => world.state.jobs.get(id).run,
    finishRun(id, outcome) {
      const run = world.runOf(id).id;
      flights.delete(run);
      world.submit({ type: 'ran', job: id, run, outcome, trespasses: [], trespassCount: 0 });
    },
    report: (id, actions = {}, { prose = 'Done.', usd = 0, denied = [] } = {}) =>
      world.finishRun(id, { ok: true, text: reply(prose, actions), denied, usage: { usd, contextTokens: 1000 } }),
    failRun: (id, kind, more?) => world.finishRun(id, failure(kind, more)),
    ending: (id) => (world.state.jobs.has(id) ? undefined : world.state.pastJobs.get(id)?.ending),
  };

  const survey = (drafts = []) =>
    drafts.map(({ id, writes, edits, scans, repo }) =>
      writes.some((path) => path.startsWith('..'))
        ? { ok: false, reason: 'That is outside the workspace.' }
        : {
            ok: true,
            writes: writes.map(target),
            edits: edits.map(target),
            scans: scans.map(target),
            repo: repo && target(repo),
            found: world.found[id] ?? [],
          },
    );

  function legwork({ actions, drafted, at }) {
    return {
      ...NO_LEGWORK,
      files: ordersOf(actions).map(({ op, path }) => ({
        op,
        path,
        outcome: path.startsWith('theirs') ? 'exists' : 'done',
        version: { key: path, hash: 'h' },
      })),
      readings: (actions.read_files ?? []).map(({ path }) => ({ path, text: `text of ${path}` })),
      surveys: survey(drafted?.drafts),
      occurrences: (actions.schedule ?? []).map(({ when }) => occurrence(when, at, world.settings.timeZone)),
      inspections: (actions.inspect ?? []).map(() => ({ soul: 'A soul', replies: new Map() })),
      diffs: (actions.patch_soul ?? []).map(({ text }) => ({ ok: true, diff: `+${text}` })),
    };
  }

  function verdict({ outputs = [] }) {
    const files = outputs.map((path) => ({
      path,
      claimed: true,
      status: world.missing.has(path) ? 'missing' : 'verified',
    }));
    const failedClaims = files.filter(({ status }) => status === 'missing').length;
    return {
      files,
      counts: { verified: files.length - failedClaims, missing: failedClaims },
      failedClaims,
      trespasses: [],
      trespassCount: 0,
    };
  }

  const chores = {
    resurvey: ({ drafts }) => survey(drafts),
    replace: ({ order, version }) => [{ ...order, outcome: 'done', version }],
    undo: ({ keys }) => world.undoes ?? { restored: keys, removed: [], skipped: [] },
    patch: () => ({ ok: true }),
    unpatch: () => ({ restored: ['brain'], skipped: [] }),
    occurrence: ({ when, after }) => occurrence(when, after, world.settings.timeZone),
    tasks: () => world.tasks,
  };

  const instant = {
    show: ({ post }) => ({
      type: 'shown',
      post: post.id,
      revision: post.revision,
      refs: [`ref-${post.id}`],
      files: [],
    }),
    legwork: ({ conversation, reply }) => ({
      type: 'legwork',
      conversation: keyOf(conversation),
      legwork: legwork(reply),
    }),
    publish: ({ job, report }) => ({
      type: 'published',
      job: job.id,
      verdict: verdict(report.actions),
      enclosures: [],
      surveys: survey(report.drafted?.drafts),
    }),
    chore: ({ id, chore }) => ({
      type: 'done',
      done: { kind: chore.kind, id, chore, result: chores[chore.kind](chore) },
    }),
  };

  /** The next input that needs nothing from the test. */
  function step() {
    const effects = owed(world.state, world.now);
    for (const effect of effects) if (effect.type === 'run') flights.set(effect.key, effect.job.id);
    for (const [run, job] of world.obeys ? flights : []) {
      if (effects.some(({ key }) => key === run)) continue;
      flights.delete(run);
      return { type: 'ran', job, run, outcome: failure('aborted'), trespasses: [], trespassCount: 0 };
    }
    const effect = effects.find(({ type }) => type in instant);
    return effect && instant[effect.type](effect);
  }

  world.boot();
  return world;
}
