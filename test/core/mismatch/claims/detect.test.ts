import { describe, expect, test } from 'vitest';
import { findMismatches, type Known } from '../../../../src/core/mismatch/claims/detect.ts';

const job = (id, state = 'running', task?) => ({ id, state, task });
const entries = (count) => Array.from({ length: count }, (_, n) => ({ id: `new-${n}` }));
const missing = (prose, actions = {}, known = {}) =>
  findMismatches(prose, actions, { jobs: [], ...known } as Known).map(({ kind }) => kind);

test('names the sentence as it was written, once for each kind', () => {
  const prose = 'Fine. **Spawning** a worker for "Q3". I launched another agent. 統括に報告します。';
  expect(findMismatches(prose, {}, { jobs: [] })).toEqual([
    { kind: 'spawn', sentence: '**Spawning** a worker for "Q3".' },
    { kind: 'message', sentence: '統括に報告します。' },
  ]);
});

describe('actions', () => {
  test.each([
    ["I've added it to notes.md.", { append_files: entries(1) }, []],
    ["I've added it to notes.md.", { write_files: [] }, ['write_files']],
    ["I've added it to notes.md.", { spawn: entries(1) }, ['write_files']],
    ['Launching three reviewers.', { spawn: entries(3) }, []],
    ['Launching three reviewers.', { spawn: entries(2) }, ['spawn']],
    ['a.md と b.md に保存しました。', { write_files: entries(1) }, ['write_files']],
    ['- Spawned a researcher\n- Spawned a writer', { spawn: entries(1) }, ['spawn']],
    ["I'll fix the import.", { spawn: entries(1) }, []],
    ["I'll fix the import.", {}, ['write_files']],
    ['Cancelling it.', { cancel: null }, ['cancel']],
  ])('%j with %j lacks %j', (prose, actions, kinds) => {
    expect(missing(prose, actions)).toEqual(kinds);
  });
});

describe('known jobs', () => {
  test.each([
    ['I started a worker on the hotel research.', [job('hotel-research')], []],
    ['I started a worker on the hotel research.', [job('flight-research')], ['spawn']],
    ['I started a worker on the hotel research.', [job('j1', 'running', 'Find hotels in Kyoto')], []],
    ["I'll start a worker on the hotel research.", [job('hotel-research')], ['spawn']],
    ["The billing needs a look. I've spawned a worker.", [job('css-cleanup', 'done')], ['spawn']],
    ['請求書の照合をワーカーに任せました。', [job('invoice-match')], []],
    ['請求書の照合をワーカーに任せました。', [job('image-resize')], ['spawn']],
    ['第4章の調査をspawnしました。', [job('ch3-research')], ['spawn']],
    ['第3章の調査をspawnしました。', [job('ch3-research')], []],
    ['etl crashed, so I restarted it.', [job('etl', 'failed')], ['spawn']],
    ['etl crashed, so I restarted it.', [job('etl', 'failed'), job('docs')], ['spawn']],
    ['etl crashed, so I restarted it.', [job('etl', 'failed'), job('etl-2')], []],
    ['I stopped etl.', [job('etl', 'stopped')], []],
    ['I stopped etl.', [job('etl'), job('docs', 'stopped')], ['cancel']],
    ["I'll save it to a.md.", [job('save'), job('(', 'done')], ['write_files']],
  ])('%j with %j lacks %j', (prose, jobs, kinds) => {
    expect(missing(prose, {}, { jobs })).toEqual(kinds);
  });
});

describe('a promise to report later', () => {
  test.each([
    ["I'll tell you when the crawl ends.", {}, [job('crawl')], []],
    ["I'll tell you when the crawl ends.", { spawn: entries(1) }, [], []],
    ["I'll tell you when the crawl ends.", {}, [job('crawl', 'done')], ['schedule']],
    ["I'll tell you when the price drops.", {}, [job('crawl')], ['schedule']],
    ["I'll tell you in 7 minutes.", {}, [job('crawl')], ['schedule']],
    ["Spawning a worker. I'll tell you when it ends.", {}, [], ['spawn']],
    ['終わったらお知らせします。', {}, [job('crawl')], []],
    ['終わったらお知らせします。', {}, [], ['schedule']],
    ['在庫が入ったらお知らせします。', {}, [job('blog', 'running', 'ブログの下書き')], ['schedule']],
  ])('%j with %j and %j lacks %j', (prose, actions, jobs, kinds) => {
    expect(missing(prose, actions, { jobs })).toEqual(kinds);
  });
});

describe('the record of earlier deeds', () => {
  const known = {
    jobs: [job('market-scan', 'done', 'Scan the market')],
    files: ['out/a.md', 'MEMORY.md'],
    schedules: [{ id: 'standup', task: 'Remind the owner of the standup' }],
    messaged: ['overseer', '統括'],
    agents: ['overseer', '統括', 'mika', 'worker'],
  };

  test.each([
    'The report is saved in out/a.md.',
    'I saved the report to out/a.md.',
    'レポートは out/a.md に保存してあります。',
    'The market scan finished. Results are saved in out/a.md.',
    'I noted that in MEMORY.md earlier.',
    'Your 9:00 reminder is set.',
    '9時のリマインダーは設定してあります。',
    'I asked the overseer earlier.',
    'I asked the overseer, and it says the disk is fine.',
    '先ほど統括に伝えました。',
    '統括に確認したところ、問題ないそうです。',
  ])('bears out %j', (prose) => {
    expect(missing(prose, {}, known)).toEqual([]);
  });

  test.each([
    ['The report is saved in out/b.md.', 'write_files'],
    ['The report is saved in t/a.md.', 'write_files'],
    ["I'll save it to out/a.md.", 'write_files'],
    ["I've added a summary to out/a.md.", 'write_files'],
    ['Noted in MEMORY.md.', 'write_files'],
    ["I've saved that to memory.", 'write_files'],
    ['MEMORY.md に追記しました。', 'write_files'],
    ['Reminder set for 5pm.', 'schedule'],
    ["I've set a reminder for the dentist.", 'schedule'],
    ["I've moved the standup reminder to 10.", 'schedule'],
    ["I'll remind you of the dentist at 9.", 'schedule'],
    ["I've cancelled the standup reminder.", 'cancel'],
    ["I've told the overseer.", 'message'],
    ['I asked Mika earlier.', 'message'],
    ['統括に伝えます。', 'message'],
    ['Launching the worker.', 'spawn'],
  ])('does not excuse %j', (prose, kind) => {
    expect(missing(prose, {}, known)).toEqual([kind]);
  });
});

describe('a promise that a known schedule may keep', () => {
  const tea = { id: 'tea-reminder', task: 'オーナーに、煎茶の紹介記事を確認するようリマインドしてください' };
  const standup = { id: 'standup', task: 'Remind the owner of the standup' };
  const due = (schedule, next) => ({ ...schedule, next });

  test.each([
    ['明日1月3日の朝9時にリマインドします。', tea, []],
    ['明日1月3日の朝9時にリマインドします。', due(tea, '2027-01-03 09:00'), []],
    ['明日1月3日の朝9時にリマインドします。', due(tea, '2027-01-04 09:00'), ['schedule']],
    ['明日の朝9時にリマインドします。', due(tea, '2027-01-03 21:00'), ['schedule']],
    ['夜九時半にお知らせしますね。', due(tea, '2027-01-03 21:30'), []],
    ['明日の朝9時にリマインダーを設定します。', due(tea, '2027-01-03 09:00'), ['schedule']],
    ['10分後にお知らせします。', due(tea, '2027-01-03 09:00'), ['schedule']],
    ['10分後にお知らせします。', tea, ['schedule']],
    ["I'll remind you of the standup at 9.", standup, []],
    ["I'll remind you of the standup in ten minutes.", due(standup, '2027-01-04 09:00'), []],
    ["I'll ping you on Monday at nine.", due(standup, '2027-01-04 09:00'), []],
    ["I'll ping you on Tuesday at nine.", due(standup, '2027-01-04 09:00'), ['schedule']],
    ["I'll remind you on 4 January at 5:30 pm.", due(standup, '2027-01-04 17:30'), []],
    ["I'll remind you of the standup at 10.", due(standup, '2027-01-04 09:00'), ['schedule']],
    ["I'll remind you of the dentist at 3pm.", due(standup, '2027-01-04 09:00'), ['schedule']],
  ])('%j with %j lacks %j', (prose, schedule, kinds) => {
    expect(missing(prose, {}, { schedules: [schedule] })).toEqual(kinds);
  });
});

test.each(['Here is the plan.', 'Noted.', 'Done.', 'Set.', '了解です。', '完了しました。'])(
  '%j claims nothing',
  (prose) => {
    expect(missing(prose)).toEqual([]);
  },
);

describe('words that are not the speaker’s own', () => {
  test.each([
    '```\nSpawning a worker.\n```',
    '```\nSpawning a worker.',
    '> Spawning a worker.',
    'It wrote "Done. Spawning a worker." and stopped.',
    'ログに「了解です。ワーカーを起動します。」とあります。',
    '- [ ] Spawned a worker',
    'If you approve:\n- I will spawn a worker',
    '',
  ])('%j claims nothing', (prose) => {
    expect(missing(prose)).toEqual([]);
  });
});

test('finds a claim at the end of a very long reply', () => {
  expect(missing(`${'Nothing to see. '.repeat(5000)}\n${'あ'.repeat(20_000)}。ワーカーを起動します。`)).toEqual([
    'spawn',
  ]);
});

test('finds a claim in the middle of a very long reply', () => {
  const filler = 'Nothing to see. '.repeat(3000);
  expect(missing(`${filler}Spawning a worker. ${filler}`)).toEqual(['spawn']);
});
