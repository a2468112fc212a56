import { beforeEach, expect, test } from 'vitest';
import { bash, hold, reply, steps } from '../support/model/index.ts';
import { needBubblewrap } from '../support/sandbox.ts';
import { open, when } from './story.ts';

beforeEach(needBubblewrap);

const three = [
  { id: 'research', prompt: 'Research tea prices', writes: ['research/'] },
  { id: 'tidy', prompt: 'Draft the notes', writes: ['notes/'], scans: ['research/', 'desktop/'] },
  { id: 'figures', prompt: 'Draw the figures', writes: ['research/figures/'] },
];

test('ask in Discord, approve with a reaction, get checked results', async () => {
  const banto = await open({ files: { 'desktop/invoice.txt': 'mine', 'desktop/old/photo.txt': 'also mine' } });
  const { discord, model } = banto;
  const working = hold();
  banto.agents.brain = when(
    ['Every job of this plan has ended', reply('Two are ready; the figures are missing.')],
    ['said no', reply('Understood.')],
    ['again', reply('Proposing the three jobs again.', { spawn: three })],
    ['write the chapter', reply('I propose three jobs.', { spawn: three })],
    ['hello', reply('Good morning.')],
  );
  banto.agents.overseer = () => reply('All is well.');
  banto.jobs['research-2'] = steps(bash('echo 42 > research/tea.md'), () => working.answer);
  banto.jobs['tidy-2'] = steps(
    bash('rm -rf desktop; echo notes > notes/n.md'),
    reply('Tidied.', { outputs: ['notes/n.md'] }),
  );
  banto.jobs['figures-2'] = () => reply('Drew it.', { outputs: ['research/figures/a.png'] });

  discord.say('hello');
  const greeting = await discord.waitFor('Good morning.');
  expect(greeting).toMatchObject({
    author: 'Brain',
    via: 'webhook',
    avatar: expect.stringMatching(/^data:image\/png/),
  });
  expect(model.requests).toHaveLength(1);
  expect(model.requests[0].tools).toEqual([]);
  discord.say('overseer: how are things?');
  expect((await discord.waitFor('All is well.')).author).toBe('Overseer');

  discord.say('write the chapter');
  const first = await banto.card('research');
  expect(first).toMatchObject({ via: 'bot', channel: discord.ids.channel, pinged: [discord.ids.owner] });
  for (const text of ['notes/', 'research/figures/', 'desktop', 'protected']) expect(first.content).toContain(text);
  expect((await discord.waitFor('I propose three jobs.')).content).toMatch(/🧾.*research.*tidy.*figures/);

  discord.react(first, '✅', { user: discord.ids.stranger });
  discord.react(first, '✅', { user: discord.ids.otherBot });
  discord.react(first, '❌');
  await discord.waitFor('Understood.');
  await discord.until(() => first.edits.length > 0);
  expect(first.content.split('\n').slice(1).join('\n')).toContain(`<@${discord.ids.owner}>`);
  expect(model.requests.filter(({ job }) => job)).toEqual([]);

  discord.say('again');
  discord.react(await banto.card('research-2'), '✅');
  const briefed = await model.waitFor(({ job }) => job === 'tidy-2');
  expect(briefed.first).toMatch(/^Job: tidy-2\n/);
  for (const text of [
    'Who runs alongside you',
    'No destructive operations',
    'Who may instruct you',
    'Pass it on',
    'research-2: writes research/',
    'Draw the figures',
  ]) {
    expect(briefed.first).toContain(text);
  }

  const thread = await banto.thread('research-2');
  const progress = await discord.waitFor(({ channel, content }) => channel === thread && content.includes('Bash'));
  discord.say('hello', { channel: discord.ids.channel });
  await discord.waitFor('Good morning.', { after: progress });
  expect(banto.read('research/tea.md')).toBeUndefined();
  working.release(reply('Found the price.', { outputs: ['research/tea.md'] }));

  await discord.waitFor('Two are ready');
  expect(banto.read('research/tea.md')).toBe('42\n');
  expect(banto.read('notes/n.md')).toBe('notes\n');
  expect([banto.read('desktop/invoice.txt'), banto.read('desktop/old/photo.txt')]).toEqual(['mine', 'also mine']);
  const warning = await discord.waitFor(({ content, via }) => via === 'bot' && /tidy-2[^]*invoice\.txt/.test(content));
  expect(warning.channel).toBe(discord.ids.channel);
  const figures = await banto.thread('figures-2');
  expect(
    (await discord.waitFor(({ channel, content }) => channel === figures && /a\.png/.test(content))).content,
  ).toMatch(/missing/);
  const verdict = await discord.waitFor(
    ({ channel, via, content }) => channel === thread && via === 'bot' && /verified[^]*tea\.md/.test(content),
  );
  expect(verdict.files.map(({ name }) => name)).toEqual(['tea.md']);
  const heard = banto
    .requestsOf('brain')
    .map(({ last }) => last)
    .join('\n');
  expect(heard).toContain('- missing: research/figures/a.png');
  expect(heard).toContain('- verified: research/tea.md');
});
