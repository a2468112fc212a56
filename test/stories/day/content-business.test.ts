import { beforeEach, expect, test } from 'vitest';
import { bash, hang, hold, reply, steps } from '../../support/model/index.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { open, when } from '../story.ts';
import { phoneOf, png } from './phone.ts';

beforeEach(needBubblewrap);

const article = (id, topic) => ({ id, prompt: `${topic}の記事を書く`, writes: [`記事/${id}/`] });
const banner = (id) => ({ id, prompt: 'バナーを作る', resources: ['デザインアプリ'] });
const propose = (...spawn) => reply('次のとおりご提案します。', { spawn });

test('a day in a small Japanese content business takes 5 pings and 2 taps', { timeout: 180_000 }, async () => {
  const banto = await open({
    env: { BANTO_LANG: 'ja' },
    yaml: 'timezone: Asia/Tokyo\nresources: { デザインアプリ: { exclusive: true } }',
    files: { 'desktop/台帳.csv': '記事,状態\n', '素材.png': png() },
  });
  const { discord, model, jobs } = banto;
  const phone = phoneOf(banto);
  const remind = (prose, time) => reply(prose, { schedule: [{ id: '請求書', when: time, prompt: '請求書を送る' }] });
  banto.agents.brain = when(
    ['Every job', reply('ひととおり終わりました。成果物は各スレッドでご覧いただけます。')],
    ['REFUSED schedule', () => remind('過去の時刻でしたので、改めて登録します。', new Date(Date.now() + 1000))],
    ['Your schedule', reply('請求書を送るお時間です。')],
    ['記事を3本', propose(article('煎茶', '煎茶'), article('抹茶', '抹茶'), article('ほうじ茶', 'ほうじ茶'))],
    ['初心者向けで', reply('ほうじ茶の担当に伝えます。', { message: [{ to: 'ほうじ茶', text: '初心者向けです。' }] })],
    ['バナーを2枚', propose(banner('春バナー'), banner('夏バナー'))],
    ['秋の分も', propose(banner('秋バナー'))],
    ['競合も調べて', propose({ id: '競合調査', prompt: '競合の価格を調べる', network: true })],
    ['手元の資料だけ', reply('承知しました。ネットは使いません。')],
    ['思い出させて', remind('登録します。', '2020-01-01T17:00')],
  );
  const save = (id) => bash(`echo '# ${id}' > 記事/${id}/本文.md`);
  const report = (id) =>
    reply('書き上げました。', {
      outputs: [`記事/${id}/本文.md`],
      append_files: [{ path: 'desktop/台帳.csv', content: `${id},完成\n` }],
    });
  const writing = hold();
  jobs.煎茶 = steps(save('煎茶'), report('煎茶'));
  jobs.抹茶 = steps(bash('ls'), () => writing.answer, report('抹茶'));
  jobs.ほうじ茶 = ({ messages, results }) => {
    if (!messages.some(({ text }) => text.includes('初心者向けで'))) return reply('', { ask: '読者はどなたですか？' });
    return results.length > 0 ? report('ほうじ茶') : save('ほうじ茶');
  };
  jobs['*'] = ({ job, step }) =>
    step === 0 ? bash(`cp 素材.png desktop/${job}.png`) : reply('できました。', { outputs: [`desktop/${job}.png`] });

  // Morning: three articles, one of them steered and one with a question.
  discord.say('お茶の記事を3本お願いします');
  phone.tap(await banto.card('3件'));
  await model.waitFor(({ job, step }) => job === '抹茶' && step === 1);
  await phone.marked(discord.say('宇治にも触れてください', { channel: await banto.thread('抹茶') }), '📨');
  writing.release(save('抹茶'));
  expect((await model.waitFor(({ job, step }) => job === '抹茶' && step === 2)).fresh).toContain('宇治にも触れて');
  await discord.waitFor('読者はどなたですか？');
  await phone.ask('さっきの質問は、初心者向けで', 'ひととおり');
  expect(banto.read('desktop/台帳.csv').match(/完成/g)).toHaveLength(3);
  expect(discord.posts().filter(({ content }) => content.includes('ひととおり'))).toHaveLength(1);
  expect((await discord.waitFor('`煎茶` の検証結果')).files).toMatchObject([{ text: '# 煎茶\n' }]);

  // Afternoon: the design app, remembered; then a plan that goes beyond it, declined with a reason.
  const second = discord.say('バナーを2枚お願いします');
  phone.tap(await banto.card('春バナー'), '🔁');
  await discord.waitFor('ひととおり', { after: second });
  expect((await discord.waitFor('`春バナー` の検証結果')).files.map(({ data }) => Buffer.from(data))).toEqual([png()]);
  await phone.ask('秋の分もお願いします', 'ひととおり');
  expect(await discord.waitFor('事前承認（')).toMatchObject({ silent: true, reactions: [] });
  await discord.command('grants');
  discord.say('競合も調べて');
  const wider = await banto.card('競合調査');
  await phone.ask('手元の資料だけで十分です', 'ネットは使いません', { replyTo: wider });
  await discord.until(() => wider.content.includes('却下'));

  // Evening: a reminder, and a change of mind.
  await phone.ask('請求書のことを思い出させて', 'お時間です');
  jobs['*'] = hang;
  await phone.ask('やっぱり秋の分も作り直して', '開始しました');
  await phone.ask('止めて', '停止しました');
  await discord.command('status');

  if (process.env.SHOW_DAY) console.log(phone.transcript());
  expect([phone.pings(), phone.taps]).toEqual([
    ['ジョブ3件を開始', '質問です', 'ジョブ2件を開始', 'ジョブ1件を開始', 'お時間です'].map((start) =>
      expect.stringContaining(start),
    ),
    2,
  ]);
  const words = discord.posts().flatMap(({ content }) => content.match(/[a-z]+ [a-z]+ [a-z]+/gi) ?? []);
  expect(words).toEqual([]);
});
