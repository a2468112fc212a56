// Kills the built program at random moments while an owner keeps it busy, and counts what was lost or doubled.
// Usage: node test/soak/kills.ts [kills] [seed]. SIGTERM ends the killing early, and the count is still made.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { createBanto } from '../support/banto.ts';
import { bash, reply } from '../support/model/index.ts';
import { factsIn } from './journal.ts';
import { seeded } from './random.ts';

const [wanted = 500, seed = 1] = process.argv.slice(2).map(Number);
const random = seeded(seed);
const banto = await createBanto({ env: { AGENT_CLAUDE_CODE_MAX_RETRIES: '0', BANTO_LOG_LEVEL: 'debug' } });
const { discord, model } = banto;

const numbersIn = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, number]) => number);
const jobsOf = (plan: string) => [`p${plan}-a`, `p${plan}-b`];

banto.agents.brain = ({ last }) => {
  const [notes, plans, ended] = [/^note (\d+)$/gm, /^plan (\d+)$/gm, /^Every job of this plan has ended: p(\d+)/gm].map(
    (pattern) => numbersIn(last, pattern),
  );
  const lines = [...[...notes, ...plans].map((n) => `Answer ${n}.`), ...ended.map((n) => `Report ${n}.`)];
  const spawn = plans.flatMap((n) => jobsOf(n).map((id, place) => ({ id, prompt: 'Work', network: place === 1 })));
  return reply(lines.join('\n') || 'Noted.', {
    ...(notes.length > 0 && { append_files: notes.map((n) => ({ path: 'notes.md', content: `note ${n}\n` })) }),
    ...(spawn.length > 0 && { spawn }),
  });
};
const saved = new Set<string>();
banto.jobs['*'] = ({ job = '', results }) => {
  if (results.some(({ text }) => text.includes('SAVED'))) saved.add(job);
  return saved.has(job)
    ? reply('Done.', {
        outputs: [`jobs/${job}/out.txt`],
        append_files: [{ path: 'desktop/ledger.md', content: `${job}\n` }],
      })
    : bash(`echo ${job} > jobs/${job}/out.txt && echo SAVED`);
};

const notes: string[] = [];
const plans: string[] = [];
const tapped = new Set<string>();
const whileDown = { messages: 0, reactions: 0 };
let isDown = false;

const times = (text: string | undefined, line: string) =>
  (text ?? '').split('\n').filter((each) => each === line).length;
const said = (line: string) => discord.posts().reduce((sum, { content }) => sum + times(content, line), 0);
const unanswered = () => notes.filter((n) => !said(`Answer ${n}.`)).length;
const isPlanOpen = () => plans.some((n) => !said(`Report ${n}.`));

function ask(kind: string, asked: string[], channel?: string) {
  asked.push(String(notes.length + plans.length + 1));
  discord.say(`${kind} ${asked.at(-1)}`, { channel });
  whileDown.messages += Number(isDown);
}

function approveCards() {
  for (const card of discord.posts(discord.ids.channel)) {
    if (tapped.has(card.id) || !card.reactions.some(({ emoji }) => emoji === '✅')) continue;
    tapped.add(card.id);
    discord.react(card, '✅');
    whileDown.reactions += Number(isDown);
  }
}

function owner() {
  if (random(2) === 0) approveCards();
  if (random(3) === 0 && unanswered() < 2) ask('note', notes, random(4) === 0 ? thread : undefined);
  if (random(2) === 0 && !isPlanOpen()) ask('plan', plans);
}

/**
 * A life is mostly spent waiting for a CLI, where a kill risks little. So a quarter of the kills fall in the start-up,
 * and the rest just after a step of the loop, counted from the start or from one of the first calls to the model.
 */
async function life() {
  const { child, exited } = banto.launch();
  isDown = false;
  const due = Promise.withResolvers<void>();
  const kind = random(4);
  const calls = kind === 1 ? 1 + random(6) : 0;
  let steps = 1 + random(10);
  const timer = setTimeout(() => due.resolve(), kind === 0 ? random(900) : 20_000);
  const acting = setInterval(owner, 250);
  createInterface({ input: child.stdout }).on('line', (line) => {
    if (!line.includes('"Decided"') || model.requests.length < calls) return;
    if (--steps === 0) setTimeout(() => due.resolve(), random(2) * random(40));
  });
  await Promise.race([due.promise, exited]);
  clearTimeout(timer);
  clearInterval(acting);
  child.kill('SIGKILL');
  if ((await exited) !== null) throw new Error(`Banto ended by itself:\n${banto.output().slice(-2000)}`);
  isDown = true;
  discord.gateway.drop({ resume: false });
  // Banto slows down once half of the day's identifies are gone, and a nonce lasts only minutes.
  discord.gateway.allowance.remaining = 1000;
  if (random(2) === 0) discord.expireNonces();
  model.requests.length = 0;
}

let interrupted = false;
process.once('SIGTERM', () => (interrupted = true));
const began = Date.now();
const thread = discord.startThread('aside');
await banto.start();
await banto.stop();
let kills = 0;
while (kills < wanted && !interrupted) {
  await life();
  owner();
  if (++kills % 25 === 0) console.error(`${kills} kills, ${notes.length} notes, ${plans.length} plans`);
}

isDown = false;
await banto.start();
for (let quiet = 0, seen = 0, waited = 0; quiet < 4 && waited < 120; waited++) {
  approveCards();
  await sleep(1000);
  quiet = seen === discord.requests.length && unanswered() === 0 && !isPlanOpen() ? quiet + 1 : 0;
  seen = discord.requests.length;
}
await banto.stop();

const jobs = plans.flatMap(jobsOf);
const facts = factsIn(banto.folder);
const made = facts
  .filter(({ type }) => type === 'post.made')
  .map(({ post }) => post)
  .filter(({ notice }) => notice.kind !== 'heard');
const refs = new Map(facts.filter(({ type }) => type === 'post.shown').map(({ post, refs: all }) => [post, all]));
const recorded = new Set([...refs.values()].flat());
const shown = new Set(discord.posts().map(({ id }) => id));
const botPosts = (test: (post) => boolean) => discord.posts().filter((post) => post.via === 'bot' && test(post)).length;
const threadsOf = (job: string) => discord.threads().filter(({ name }) => name === job);
const filesOf = (job: string) =>
  banto.read(`jobs/${job}/out.txt`) === `${job}\n` ? readdirSync(join(banto.workspace, 'jobs', job)).length : 0;

/** How many times each thing that should be there once is there. */
const counts: Record<string, number[]> = {
  answers: [...notes, ...plans].map((n) => said(`Answer ${n}.`)),
  'plan cards': plans.map((n) =>
    botPosts(({ content }) => content.startsWith('Start 2 jobs?') && jobsOf(n).every((job) => content.includes(job))),
  ),
  threads: jobs.map((job) => threadsOf(job).length),
  verdicts: jobs.map((job) =>
    botPosts(({ channel, content }) => channel === threadsOf(job)[0]?.id && /verified[^]*out\.txt/.test(content)),
  ),
  'reports to the Brain': plans.map((n) => said(`Report ${n}.`)),
  files: jobs.map(filesOf),
  'appended lines': [
    ...notes.map((n) => times(banto.read('notes.md'), `note ${n}`)),
    ...jobs.map((job) => times(banto.read('desktop/ledger.md'), job)),
  ],
  'answers to cards': [...tapped].map(
    (ref) => facts.filter(({ type, post }) => type === 'card.closed' && refs.get(post)?.includes(ref)).length,
  ),
  'posts of any kind': made.map(({ id }) => Number(shown.has(refs.get(id)?.[0]))),
};
const table = Object.fromEntries(
  Object.entries(counts).map(([what, each]) => [
    what,
    { due: each.length, lost: each.filter((n) => n === 0).length, doubled: each.filter((n) => n > 1).length },
  ]),
);
const strays = discord.posts().filter(({ id }) => !recorded.has(id));
table['posts of any kind'].doubled = strays.length;

const cards = Object.groupBy(
  made.filter(({ choices }) => choices.length > 0),
  ({ notice }) => notice.kind,
);
console.table(table);
console.log({
  kills,
  seed,
  minutes: Math.round((Date.now() - began) / 6000) / 10,
  whileDown,
  cards: Object.fromEntries(Object.entries(cards).map(([kind, all]) => [kind, all?.length])),
  violations: discord.violations,
});
const failed = Object.values(table).some(({ lost, doubled }) => lost + doubled > 0) || discord.violations.length > 0;
if (failed) {
  for (const { author, content } of strays) console.log(`Not in the journal: [${author}] ${content}`);
  for (const [what, each] of Object.entries(counts)) if (each.some((n) => n !== 1)) console.log(what, each.join(''));
  console.log(`The folder is kept: ${banto.folder}`);
} else await banto.close();
process.exit(Number(failed));
