// Measures what grows with use: memory over many turns, start-up over many entries, and stalls of the event loop.
// Usage: node --expose-gc test/soak/growth.ts [turns|long|start|filter]...
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setImmediate } from 'node:timers/promises';
import { serialize } from 'node:v8';
import { render } from '../../src/discord/text/render.ts';
import { openJournal } from '../../src/host/journal.ts';
import { redactBytes, redactor } from '../../src/host/secrets.ts';
import { createBanto } from '../support/banto.ts';
import { reply } from '../support/model/answers.ts';
import { seeded } from './random.ts';
import { createRig } from './rig.ts';

const mib = (bytes: number) => Math.round((bytes / 2 ** 20) * 10) / 10;
const random = seeded(1);
const prose = (length: number) =>
  Array.from({ length: length / 5 }, () => `w${random(2000).toString(36)} `)
    .join('')
    .padEnd(length, '茶')
    .slice(0, length - 1) + '茶';

/** The most processor time that this thread spent between two turns of the event loop, which other load doesn't inflate. */
function watchStalls() {
  let [last, longest] = [process.threadCpuUsage(), 0];
  const look = () => {
    const { user, system } = process.threadCpuUsage(last);
    [last, longest] = [process.threadCpuUsage(), Math.max(longest, (user + system) / 1000)];
  };
  const timer = setInterval(look, 1);
  return () => {
    look();
    clearInterval(timer);
    return Math.round(longest);
  };
}

/** Talks in 20 rooms, ten at a time. Every hundredth turn starts a job. */
async function talk(turns: number, length: number) {
  const texts = Array.from({ length: 20 }, () => prose(length));
  let turn = 0;
  const rig = createRig({
    talk: ({ last }) =>
      reply(`${turn} ${texts[turn % 20]}`, /^job$/m.test(last) ? { spawn: [{ id: `j${turn}`, prompt: 'Work' }] } : {}),
    work: () => reply('Done.'),
  });
  // Looking for the two memory files, which are not there, would take a third of the time.
  const life = await rig.start(async (what, call) => (what === 'memory' ? { memory: '', tasks: '' } : call()));
  await life.idle();
  const rows = [];
  for (let part = 1; part <= 5; part++) {
    const stalled = watchStalls();
    while (turn < (turns * part) / 5) {
      rig.clock.now += 100_000;
      const next = () => rig.chat.say(++turn % 100 === 0 ? 'job' : `${turn} ${texts[turn % 19]}`, String(turn % 20));
      await Promise.all(Array.from({ length: 10 }, next));
      await life.idle();
      rig.chat.posts.clear();
      rig.chat.said.length = rig.launches.length = 0;
    }
    const stallMs = stalled();
    globalThis.gc();
    const { heapUsed, rss } = process.memoryUsage();
    rows.push({ turn, heap: mib(heapUsed), rss: mib(rss), state: mib(serialize(life.journal.state).length), stallMs });
    console.error(JSON.stringify(rows.at(-1)));
  }
  await life.close();
  console.log(`${turns} turns of ${length} characters each way; sizes in MiB`);
  console.table(rows);
  console.log({
    journal: mib(statSync(join(rig.folder, '.banto/journal.sqlite')).size),
    errors: rig.errors.slice(0, 3),
  });
  rig.remove();
}

/** Times the built program from its launch until it hears Discord, with no entries and with a million. */
async function start() {
  const [empty, full] = [await createBanto(), await createBanto()];
  await full.start();
  await full.stop();
  const file = join(full.folder, '.banto/journal.sqlite');
  const texts = Array.from({ length: 20 }, () => prose(500));
  const post = (n: number) => ({
    id: `post-x${n}`,
    room: 'main',
    order: n,
    at: n,
    volume: 'normal',
    choices: [],
    notice: { kind: 'said', agent: 'brain', text: texts[n % 20], deeds: [], enclosures: [] },
  });
  const entry = (n: number) => ({
    at: n,
    key: `k${n}`,
    facts: [
      n % 2
        ? { type: 'post.made', post: post(n) }
        : { type: 'post.shown', post: `post-x${n - 1}`, revision: 0, refs: [`${n}`] },
    ],
  });
  {
    // The old entries go in at once, and their checkpoint is moved past them: a million synced writes would take hours.
    using database = new DatabaseSync(file);
    const { count } = database.prepare("SELECT count(*) AS count FROM keyv WHERE key LIKE 'entry:%'").get();
    database.exec(`WITH RECURSIVE each(n) AS (SELECT ${count} + 1 UNION ALL SELECT n + 1 FROM each WHERE n < 997000)
      INSERT INTO keyv (key, value) SELECT printf('entry:%012d', n), '${JSON.stringify({ value: { v: 1, ...entry(2) } })}' FROM each;
      UPDATE keyv SET value = json_set(value, '$.value.length', 997000) WHERE key = 'checkpoint'`);
  }
  const journal = await openJournal(file);
  for (let n = 1; n <= 3000; n++) await journal.append(entry(n));
  await journal.close();
  {
    // The worst case: a kill just before the next checkpoint.
    using database = new DatabaseSync(file);
    const insert = database.prepare('INSERT INTO keyv (key, value) VALUES (?, ?)');
    database.exec('BEGIN');
    for (let n = 3001; n <= 3950; n++)
      insert.run(`entry:${String(997_000 + n).padStart(12, '0')}`, JSON.stringify({ value: { v: 1, ...entry(n) } }));
    database.exec('COMMIT');
  }

  const times = { empty: [], full: [] };
  for (let round = 0; round < 5; round++) {
    for (const [name, banto] of Object.entries({ empty, full })) {
      const began = performance.now();
      await banto.start();
      times[name].push(Math.round(performance.now() - began));
      await banto.kill();
    }
  }
  console.log('Milliseconds to start', times, { journal: mib(statSync(file).size) });
  for (const [name, { folder }] of Object.entries({ empty, full })) {
    const began = process.threadCpuUsage();
    const opened = await openJournal(join(folder, '.banto/journal.sqlite'));
    const { user, system } = process.threadCpuUsage(began);
    console.log(`Opening the ${name} journal: ${Math.round((user + system) / 1000)} ms of processor time`);
    await opened.close();
  }
  await Promise.all([empty.close(), full.close()]);
}

async function filter() {
  const redact = redactor(['a-known-secret-value-1234', 'loopback.bot-token.made-up', 'x'.repeat(100) + 'y']);
  const inputs = [
    prose(5000),
    'M',
    'Ma-',
    ' Ma',
    'eyJ.',
    '\\neyJ',
    'sk-',
    'sk-ant-a',
    'Bearer ',
    '://a:',
    '\\',
    'x',
    '-----BEGIN PRIVATE KEY-----',
    `-----BEGIN PRIVATE KEY-----${'A'.repeat(15_000)}`,
  ];
  const rows = [];
  for (const unit of inputs) {
    const bytes = Buffer.from(unit.repeat((10 * 2 ** 20) / Buffer.byteLength(unit)));
    await setImmediate();
    const [stalled, began] = [watchStalls(), process.threadCpuUsage()];
    await redactBytes(redact, bytes);
    rows.push({
      repeated: unit.slice(0, 30),
      cpuMs: Math.round(process.threadCpuUsage(began).user / 1000),
      stallMs: stalled(),
    });
  }
  console.log('The outbound filter on 10 MiB');
  console.table(rows);
  const text = prose(1_000_000);
  const stalled = watchStalls();
  render({ text, files: [], volume: 'normal', choices: [] }, { mentions: [], signed: false });
  console.log(`Laying out the longest reply: ${stalled()} ms`);
}

const parts = { turns: () => talk(100_000, 200), long: () => talk(1000, 20_000), start, filter };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
process.exit();
