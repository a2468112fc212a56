import { expect, test } from 'vitest';
import { hang, reply } from '../../support/model/index.ts';
import { open, when } from '../story.ts';
import { phoneOf } from './phone.ts';

test('every command completes its options and answers in Japanese, in time, while the Brain and every slot are busy', async () => {
  const yaml = 'limits: { jobs: 2 }\nresources: { design-app: { exclusive: true } }';
  const banto = await open({ env: { BANTO_LANG: 'ja' }, yaml });
  const { discord, model } = banto;
  const phone = phoneOf(banto);
  banto.jobs['*'] = hang;
  banto.jobs.done = () => reply('終わりました。', { append_files: [{ path: 'desktop/log.md', content: '済\n' }] });
  banto.agents.brain = when(
    ['考えて', hang],
    [
      '始めて',
      reply('ご提案です。', {
        spawn: ['done', 'one', 'two', 'three'].map((id) => ({ id, prompt: '作業' })),
        schedule: [{ id: 'one', when: '0 9 1 1 *', prompt: '年始のご挨拶' }],
        append_files: [{ path: 'MEMORY.md', content: '敬語で話す\n' }],
      }),
    ],
  );
  discord.say('始めて');
  phone.tap(await banto.card(), '🔁');
  await model.waitFor(({ job }) => job === 'two');
  discord.say('考えて');
  await model.waitFor(({ last }) => last.includes('考えて'));

  const [grant] = (await discord.autocomplete('grants', 'revoke', '')).choices;
  const uses = [
    ['status', {}, /one.*実行中[^]*three.*空き待ち/],
    ['jobs', {}, /done.*検証済み/],
    ['jobs', { job: 'done' }, 'desktop/log.md'],
    ['trace', { agent: 'brain' }, '承認待ち'],
    ['cost', {}, /\d{4}-\d\d-\d\d[^]*brain[^]*done/],
    ['memory', { agent: 'brain' }, '敬語で話す'],
    ['help', {}, '/schedules'],
    ['hold', { resource: 'design-app', duration: '30m' }, '確保しました'],
    ['grants', {}, grant],
    ['grants', { revoke: grant }, '取り消しました'],
    ['schedules', {}, '年始のご挨拶'],
    ['schedules', { cancel: 'one' }, '中止しました'],
    ['undo', { job: 'done' }, '元に戻します'],
    ['retry', { job: 'done' }, '再実行します'],
    ['new', {}, '新しく始めます'],
    ['stop', { job: 'one' }, '`one` を停止します'],
    ['stop', {}, 'すべて停止します'],
  ];
  for (const [name, options, wanted] of uses) {
    for (const [option, value] of Object.entries(options))
      expect((await discord.autocomplete(name, option, value.slice(0, 2))).choices).toContain(value);
    // The loopback refuses an answer that begins after 3 s, as Discord does.
    expect((await discord.command(name, options)).content).toMatch(wanted);
  }

  const registered = discord.commands();
  expect(new Set(registered.map(({ name }) => name))).toEqual(new Set(uses.map(([name]) => name)));
  for (const each of registered.flatMap((command) => [command, ...(command.options ?? [])]))
    expect(each.description_localizations.ja).toMatch(/[ぁ-ヿ]/);
  expect(phone.pings()).toHaveLength(1);
});
