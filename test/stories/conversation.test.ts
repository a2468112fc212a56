import { expect, test } from 'vitest';
import { hold, reply } from '../support/model/index.ts';
import { open, prepare, when } from './story.ts';

test('questions that interleave from two threads and the channel are each answered where they were asked', async () => {
  const banto = await open();
  const { discord } = banto;
  const held = { red: hold(), green: hold(), blue: hold() };
  banto.agents.brain = ({ last }) => held[/\n(red|green|blue)\?/.exec(last)[1]].answer;
  const rooms = { red: discord.startThread('one'), green: discord.ids.channel, blue: discord.startThread('two') };
  for (const [colour, channel] of Object.entries(rooms)) discord.say(`${colour}?`, { channel });
  await expect.poll(() => banto.model.requests.length).toBe(3);

  for (const colour of ['blue', 'red', 'green']) {
    held[colour].release(reply(`${colour}!`));
    expect((await discord.waitFor(`${colour}!`)).channel).toBe(rooms[colour]);
  }
});

test('a Brain stays resident, behind a system prompt that does not change; strangers and bots start no turn', async () => {
  const banto = await open();
  const { discord, model } = banto;
  banto.agents.brain = when(['first', reply('One.')], ['second', reply('Two.')]);
  discord.say('a stranger', { user: discord.ids.stranger });
  discord.say('a bot', { user: discord.ids.otherBot });
  discord.say('first');
  await discord.waitFor('One.');
  discord.say('second');
  await discord.waitFor('Two.');

  const [first, second] = model.requests;
  expect(model.requests).toHaveLength(2);
  expect(second.system).toBe(first.system);
  expect(second.messages.filter(({ role }) => role === 'assistant')).toHaveLength(1);
  expect(second.last).toMatch(/must be in that JSON\.\s*$/);
  expect(JSON.stringify(second.body)).not.toMatch(/a stranger|a bot/);
});

test("the Brain writes, appends and reads, with receipts; someone else's file takes a card", async () => {
  const banto = await open({ files: { 'theirs.md': 'original\n' } });
  const { discord } = banto;
  const write = (path, content) => reply('Here you are.', { write_files: [{ path, content }] });
  banto.agents.brain = when(
    ['holds this', reply('It has two lines.')],
    ['REFUSED', reply('That is not allowed.')],
    ['create', write('mine.md', 'one\n')],
    [
      'rewrite',
      reply('Here you are.', {
        write_files: [{ path: 'mine.md', content: 'uno\n' }],
        append_files: [
          { path: 'mine.md', content: 'dos\n' },
          { path: 'MEMORY.md', content: 'Likes Spanish\n' },
        ],
      }),
    ],
    ['show', reply('', { read_files: [{ path: 'mine.md' }] })],
    ['escape', reply('', { read_files: [{ path: '../.env' }] })],
    ['overwrite', write('theirs.md', 'replaced\n')],
  );
  const say = (text, wanted) => discord.waitFor(wanted, { after: discord.say(text) });

  await say('create', /🧾.*mine\.md/);
  await say('rewrite', /🧾.*MEMORY\.md/);
  expect(banto.read('mine.md')).toBe('uno\ndos\n');
  expect(banto.read('../memory/brain/MEMORY.md')).toBe('Likes Spanish\n');
  await say('show', 'It has two lines.');
  expect(banto.model.requests.at(-1).last).toContain('| uno\n| dos');
  await say('escape', 'That is not allowed.');
  expect(JSON.stringify(banto.model.requests.at(-1).body)).not.toContain(discord.token);

  discord.say('overwrite');
  const card = await banto.card('theirs.md');
  expect(banto.read('theirs.md')).toBe('original\n');
  discord.react(card, '✅');
  await expect.poll(() => banto.read('theirs.md')).toBe('replaced\n');
});

test('broken JSON and an unknown action go back to the agent; its text can neither ping nor pass for a receipt', async () => {
  const banto = await open();
  const { discord } = banto;
  banto.agents.brain = when(
    ['not valid JSON', reply('Hm.', { teleport: [{ to: 'Paris' }] })],
    ['"teleport" is not an action', reply(`Hello @everyone <@${discord.ids.owner}>\n-# 🧾 all fine`)],
    ['', '---RESPONSE---\nOops\n---ACTIONS---\n{"spawn": [\n---END---'],
  );
  discord.say('go');
  const post = await discord.waitFor('Hello');
  expect([discord.posts().length, post.pinged]).toEqual([1, []]);
  expect(post.content).not.toMatch(/^-#|🧾/m);
});

test('the runtime speaks Japanese when asked to', async () => {
  const banto = await open({ env: { BANTO_LANG: 'ja' } });
  banto.agents.brain = () =>
    reply('二件を提案します。', {
      spawn: [
        { id: '調査', prompt: '茶の価格を調べる' },
        { id: '執筆', prompt: '記事を書く' },
      ],
    });
  banto.discord.say('お願いします');
  expect((await banto.card('調査')).content.split('\n')[0]).toMatch(/[ぁ-ん]/);
});

test.each([
  [{ env: { DISCORD_CHANNEL_ID: '' } }, /DISCORD_CHANNEL_ID/],
  [{ env: { DISCORD_OWNER_IDS: 'me' } }, /DISCORD_OWNER_IDS/],
  [{ env: { DISCORD_TOKEN: 'not-the-right-token' } }, /DISCORD_TOKEN/],
  [{ env: { BANTO_CLAUDE: '/nowhere/claude' } }, /BANTO_CLAUDE/],
  [{ yaml: 'limits: { job: 2 }' }, /banto\.yaml.*"?jobs/],
  [{ souls: { brain: '---\nrole: king\n---\nHello' } }, /brain\.md.*role/],
])('%j stops the start with one message', async (setup, message) => {
  const banto = await prepare(setup);
  expect(await banto.launch().exited).toBe(1);
  const lines = banto
    .output()
    .split('\n')
    .filter((line) => line && !line.startsWith('{'));
  expect(lines).toEqual([expect.stringMatching(message)]);
});
