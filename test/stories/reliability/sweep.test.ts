import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR } from '../../../src/core/time.ts';
import { dropCheckpoint } from '../../soak/journal.ts';
import { type Around, type Cast, createRig, put } from '../../soak/rig.ts';
import { reply } from '../../support/model/index.ts';
import { when } from '../story.ts';

type Rig = ReturnType<typeof createRig>;
type Story = Cast & { owner: ((rig: Rig) => Promise<void>)[]; posts: string[]; leaves: Record<string, unknown> };

const NOW = Date.now();
const CLAIM = "I'm spawning a subagent to research it.";
const RULE = 'Write the spawn action first.';
const say = (text) => (rig) => rig.chat.say(text);
const tap = (text) => (rig) => rig.chat.tap(text);
const append = (path, line) => ({ append_files: [{ path, content: `${line}\n` }] });
const job = (id, more = {}) => ({ id, prompt: 'Work', ...more });

function save(id, { view }, more = {}) {
  put(join(view.cwd, `jobs/${id}/out.md`), id);
  return reply('Done.', { outputs: [`jobs/${id}/out.md`], ...more });
}

const stories: Record<string, Story> = {
  'a plan of three jobs that append': {
    talk: when(
      ['has ended', reply('All are done.', { send_files: ['jobs/c/out.md'] })],
      [
        '',
        reply('Here is the plan.', {
          spawn: [job('a'), job('b'), job('c', { after: ['a'] })],
          ...append('log.md', 'asked'),
        }),
      ],
    ),
    work: (id, run) => save(id, run, append('desktop/ledger.md', id)),
    owner: [say('go'), tap('3 jobs')],
    posts: ['All are done.', 'Verdict on `c`: **verified**'],
    leaves: { 'workspace/log.md': 'asked', 'workspace/desktop/ledger.md': 'a b c', 'workspace/jobs/c/out.md': 'c' },
  },
  'a correction, an alert, a relay, a patch and its replay': {
    talk: (turn) =>
      turn.agent === 'overseer'
        ? when(
            [/\[agent brain/, reply('One rule.', { patch_soul: [{ agents: ['brain'], text: RULE, why: 'No spawn' }] })],
            ['health sweep', reply('I will ask.', { message: [{ to: 'brain', text: 'Why?' }] })],
          )(turn)
        : when(
            [/\[agent overseer/, reply('I believed that I had.')],
            ['', reply(CLAIM, turn.system.includes(RULE) ? { spawn: [job('a')] } : append('log.md', 'asked'))],
          )(turn),
    owner: [say('research it'), tap('No spawn')],
    posts: ['Why?', 'I believed that I had.', 'One rule.', '**1/1** with the patched one'],
    leaves: { 'workspace/log.md': 'asked', 'souls/brain.md': expect.stringContaining(RULE) },
  },
  'a parent that edits, and its child': {
    files: { 'workspace/book/one.md': 'draft', 'workspace/book/old.md': 'old' },
    talk: when(
      ['has ended', reply('It is edited.')],
      ['', reply('Here is the plan.', { spawn: [job('a', { edits: ['book/'] })] })],
    ),
    work(id, { view, continuation = '' }) {
      const at = (path) => join(view.cwd, path);
      if (id === 'child') {
        put(at('book/notes/n.md'), 'note');
        return reply('Done.', { outputs: ['book/notes/n.md'] });
      }
      if (continuation.includes('Verdict on job child')) {
        put(at('book/one.md'), `final ${readFileSync(at('book/notes/n.md'), 'utf8')}`);
        return reply('Done.', { outputs: ['book/one.md'] });
      }
      put(at('book/one.md'), 'second');
      rmSync(at('book/old.md'), { force: true });
      return reply('Half done.', { spawn: [job('child', { writes: ['book/notes/'] })] });
    },
    owner: [say('edit the book'), tap('1 job')],
    posts: ['It is edited.', 'Verdict on `child`: **verified**'],
    leaves: { 'workspace/book/one.md': 'final note' },
  },
  'a schedule': {
    talk: when(
      ['Your schedule tea', reply('Tea time.', append('log.md', 'tea'))],
      ['', reply('Very well.', { schedule: [{ id: 'tea', when: new Date(NOW + HOUR).toISOString(), prompt: 'Tea' }] })],
    ),
    owner: [say('remind me'), (rig) => ((rig.clock.now += HOUR), rig.chat.nudge())],
    posts: ['Tea time.'],
    leaves: { 'workspace/log.md': 'tea' },
  },
};

/** What people can see afterwards. Parallel jobs end in any order, and ids and attempts count the kill itself. */
function aftermath({ chat, folder }: Rig) {
  const plain = (text) => text.replace(/ · attempt \d+/, '').replace(/\b(patch|run)-\d+/g, '$1');
  const posts = [...chat.posts.values()].map(
    ({ channel, message: { persona, text, receipt, volume, choices, files } }) =>
      plain(
        JSON.stringify([
          chat.posts.get(channel)?.thread,
          persona?.id,
          volume,
          choices,
          files.map(({ name }) => name),
          receipt,
          plain(text)
            .replace(/\(`.*`\)/, (ids) => ids.match(/\w+/g).sort().join())
            .split('\n')
            .sort(),
        ]),
      ),
  );
  const files = ['workspace', 'memory', 'souls']
    .filter((top) => existsSync(join(folder, top)))
    .flatMap((top) => readdirSync(join(folder, top), { recursive: true, withFileTypes: true }))
    .filter((entry) => !entry.isDirectory() && !entry.name.endsWith('.png'))
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((file) => [file.slice(folder.length + 1), readFileSync(file, 'utf8').split('\n').sort().join(' ').trim()]);
  return { posts: posts.sort((a, b) => a.localeCompare(b)), files: Object.fromEntries(files) };
}

/**
 * Plays a story, killing the runtime at one point. Nothing lasting happens between calls to the journal and the ports,
 * so the point before one call is also the point after the last. There is one more each time that it falls idle.
 */
async function play(story: Story, fatal: number) {
  const rig = createRig(story, { now: NOW });
  const death = Promise.withResolvers<string>();
  const underWay: Promise<unknown>[] = [];
  let points = 0;
  const around: Around = (what, call) => {
    if (++points === fatal) death.resolve(`before ${what}`);
    if (points >= fatal) return new Promise(() => {});
    const work = call();
    underWay.push(work);
    return work;
  };

  const steps = [...story.owner];
  async function follow({ idle }, rest = async () => {}) {
    for (;;) {
      await idle();
      await rest();
      if (steps.length === 0) return;
      await steps.shift()(rig);
    }
  }
  try {
    let life = await rig.start(around);
    const killed = await Promise.race([follow(life, () => around('resting', async () => {})), death.promise]);
    if (killed) {
      await Promise.allSettled(underWay);
      // This stops the timers, and then hangs at its entry as everything else has.
      void life.close();
      await life.journal.close();
      if (fatal % 3 > 0) dropCheckpoint(rig.folder);
      life = await rig.start();
      await follow(life);
    }
    fatal = Infinity;
    await life.close();
    return { killed, launches: rig.launches, errors: rig.errors, ...aftermath(rig) };
  } finally {
    rig.remove();
  }
}

test.each(Object.entries(stories))(
  '%s ends the same, wherever Banto is killed',
  { timeout: 300_000 },
  async (_, story) => {
    const { posts, files, launches } = await play(story, Infinity);
    for (const text of story.posts) expect(posts.join('\n')).toContain(text);
    expect(files).toMatchObject(story.leaves);

    let point = 1;
    for (; ; point++) {
      const { killed, launches: again, ...rest } = await play(story, point);
      if (!killed) break;
      const runsOf = (all, id) => all.filter((each) => each.job === id).length;
      const jobs = [...new Set([...launches, ...again].map((each) => each.job))];
      expect({
        point,
        killed,
        ...rest,
        startedTwice: again.length - new Set(again.map(({ run }) => run)).size,
        // A job that was running goes on as one new attempt.
        miscounted: jobs.filter((id) => ![0, 1].includes(runsOf(again, id) - runsOf(launches, id))),
      }).toEqual({ point, killed, posts, files, errors: [], startedTwice: 0, miscounted: [] });
    }
    expect(point).toBeGreaterThan(15);
  },
);
