import { expect, test } from 'vitest';
import { apiError, hang, reply, steps, tool } from '../../support/model/index.ts';
import { open, spawning, summary } from '../story.ts';
import { answers, ask, echoes, noRetries, postsWith } from './setup.ts';

test('at a usage limit one silent notice is posted, and work resumes by itself after a restart, but for what was stopped', async () => {
  const login = { AGENT_ANTHROPIC_API_KEY: '', AGENT_CLAUDE_CODE_OAUTH_TOKEN: 'sk-ant-oat01-made-up-token' };
  const banto = await open(noRetries({ env: login }));
  const { discord } = banto;
  let resetsAt;
  banto.jobs['*'] = () => {
    resetsAt ??= Date.now() + 12_000;
    return Date.now() < resetsAt ? apiError.usageLimit(resetsAt) : reply('Done.');
  };
  banto.agents.brain = echoes;
  await spawning(banto, { id: 'kept' }, { id: 'dropped' });
  const notice = await discord.waitFor('usage limit');
  await discord.command('stop', { job: 'dropped' });
  await discord.waitFor(/stopped: `dropped`/);
  discord.say('ask meanwhile');
  await banto.kill();
  const calls = banto.model.requests.length;
  await banto.start();

  await discord.waitFor('Verdict on `kept`: **verified**');
  await discord.waitFor('Re meanwhile.');
  const later = banto.model.requests.slice(calls);
  expect(later.filter(({ job, at }) => job === 'dropped' || performance.timeOrigin + at < resetsAt)).toEqual([]);
  expect([postsWith(banto, 'usage limit'), notice.silent]).toEqual([[notice], true]);
});

test('overload is waited out, an over-long context starts afresh, and a bad key holds everything behind one card', async () => {
  const banto = await open(noRetries());
  const { discord, model } = banto;
  const refusals = [];
  banto.agents.brain = (request) => refusals.shift() ?? echoes(request);

  refusals.push(apiError.overloaded());
  await ask(banto, 'overloaded');
  expect(postsWith(banto, 'is overloaded').map(({ silent }) => silent)).toEqual([true]);

  banto.agents.brain = (request) =>
    request.messages.some(({ role }) => role === 'assistant') ? apiError.tooLong() : echoes(request);
  await ask(banto, 'long');
  expect(model.requests.at(-1).last).toContain('| ask overloaded');
  banto.jobs.long = apiError.tooLong;
  banto.agents.brain = echoes;
  await spawning(banto, { id: 'long' });
  await discord.waitFor('Verdict on `long`: **failed (context too long)**');
  await discord.waitFor('Noted.');

  banto.agents.brain = apiError.badKey;
  discord.say('ask first');
  const card = await discord.waitFor(({ content, reactions }) => content.includes('Work is held') && reactions.length);
  const calls = model.requests.length;
  const second = discord.say('ask second');
  await discord.until(() => second.reactions.length > 0);
  await discord.command('status');
  expect([card.content, model.requests.length]).toEqual([expect.stringContaining('AGENT_ANTHROPIC_API_KEY'), calls]);
  banto.agents.brain = echoes;
  discord.react(card, '✅');
  await discord.waitFor('Re second.');
  expect(answers(banto)).toEqual(['Re overloaded.', 'Re long.', 'Re first.', 'Re second.']);
  expect(postsWith(banto, 'Work is held')).toEqual([card]);
});

test('a job ends at its own cap; at the daily cap jobs wait, the owner can chat, and one card offers more', async () => {
  const banto = await open(noRetries({ yaml: 'limits: { usd_per_job: 0.5, usd_per_day: 0.6 }' }));
  const { discord } = banto;
  const dear = { ...tool('Glob', { pattern: '*' }), usage: { input: 10, output: 100_000 } };
  banto.agents.brain = echoes;
  banto.jobs.spender = steps(dear, hang);
  banto.jobs.next = () => reply('Done.');
  await spawning(banto, { id: 'spender' }, { id: 'next' });

  await discord.waitFor('Verdict on `spender`: **failed (out of budget)**');
  const card = await banto.card(/cap of \$0\.60/);
  await ask(banto, 'chat');
  // The two allowances together were more than the day had, so the second job never started.
  expect([banto.requestsOf('spender').length, banto.requestsOf('next').length]).toEqual([1, 0]);
  expect(postsWith(banto, 'cap of')).toEqual([card]);

  const spent = Number(/\$([\d.]+) spent/.exec(card.content)[1]);
  for (let cap = 1.2, offer = card; ; cap += 0.6) {
    discord.react(offer, '✅');
    if (cap > spent + 0.05) break;
    offer = await banto.card('cap of', offer);
  }
  expect(await summary(banto)).toContain('next');
  await discord.waitFor('Verdict on `next`: **verified**');
});
