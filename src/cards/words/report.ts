import { some } from './common.ts';

const en = {
  status: (running: number, jobs: number, waiting: number) =>
    `${jobs > 0 ? `${running} of ${some(jobs, 'job')} running` : 'No live jobs'}, ${waiting || 'nothing'} waiting for you.`,
  today: (spent: string, cap?: string) => `Today: ${spent}${cap ? ` (cap ${cap})` : ''}.`,
  withUnknown: (known: string | undefined, runs: number) =>
    `${known ? `${known} + ` : ''}${some(runs, 'run')} of unknown cost`,
  sandboxed: 'Jobs run in a sandbox.',
  linkDown: 'Banto is reconnecting to Discord or catching up, so messages may be late.',
  outages: 'model outages',
  outage: { 'usage-limit': 'usage limit', overloaded: 'overloaded', credentials: 'key or login missing or refused' },
  until: (time: string) => `until ${time}`,
  holds: 'held by a person',
  holdInLine: (span: string) => `in line, for ${span}`,
  answering: 'answering now',

  jobs: (live: number, recent: number) => `${some(live, 'live job')}, ${recent} recently ended.`,
  noJobs: 'There have been no jobs yet.',
  recent: 'ended, latest first',
  jobFacts: (soul: string, attempt: number, ran: string) => `Soul ${soul} · attempt ${attempt} · ran for ${ran}`,
  knownCost: (cost?: string) => (cost ? `Known cost: ${cost}` : 'No cost is known for it.'),
  endedAt: (time: string) => `Ended ${time}`,
  task: 'task',
  scope: 'scope',
  published: 'published',

  trace: (agent: string, runs: number) => `The last ${some(runs, 'run')} of ${agent}, as the runtime recorded them.`,
  noTrace: (agent: string) => `${agent} has not run yet.`,
  rates: 'mismatches by context size',
  rate: (from: number, mismatches: number, turns: number, percent: number) =>
    `${from / 1000}k+ tokens: ${mismatches}/${turns} (${percent}%)`,
  activity: 'activity, latest first',
  context: (tokens: number) => `context: ${tokens} tokens`,
  declared: (actions: string) => `declared: ${actions || 'nothing'}`,
  happened: (deed: string) => `result: ${deed}`,
  mismatch: (claims: string) => `mismatch: ${claims}`,
  unreadable: 'unreadable reply',
  runFailed: (kind: string) => `failed: ${kind}`,
  pruned: '(no longer kept)',

  grants: (count: number) =>
    `${some(count, 'remembered scope')}. Plans within one start without asking; \`/grants revoke\` ends it.`,
  noGrants: 'No scope is remembered. 🔁 on a plan card remembers one for 30 days.',
  grantJobs: (jobs: number) => `up to ${some(jobs, 'job')} a plan`,

  schedules: (count: number, zone: string) => `${some(count, 'schedule')}, in ${zone} time.`,
  noSchedules: 'There are no schedules. Ask the Brain to set one.',
  next: (time: string) => `next ${time}`,
  repeats: 'repeats',
  schedulePaused: 'paused; /retry resumes it',
  purpose: { heartbeat: 'reviews TASKS.md', digest: 'digest after quiet hours' },

  noCost: 'No cost has been recorded yet.',
  costTotal: (days: number, spent: string) => `Last ${days} days: ${spent}.`,
  unknownLeftOut: 'Runs of unknown cost are not in the figures by agent and by job.',
  byDay: 'by day',
  byAgent: (days: number) => `by agent, ${days} days`,
  byJob: (days: number) => `by job, ${days} days`,

  memory: (agent: string) => `What ${agent} has written down:`,
  empty: '(empty)',
};

const ja: typeof en = {
  status: (running, jobs, waiting) =>
    `${jobs > 0 ? `ジョブ${jobs}件のうち${running}件を実行中です` : '進行中のジョブはありません'}。お返事待ちは${waiting > 0 ? `${waiting}件です` : 'ありません'}。`,
  today: (spent, cap) => `本日の費用：${spent}${cap ? `（上限 ${cap}）` : ''}`,
  withUnknown: (known, runs) => `${known ? `${known} と、` : ''}費用不明の実行${runs}回`,
  sandboxed: 'ジョブはサンドボックス内で動作します。',
  linkDown: 'Discord への再接続中か、未読の確認中です。メッセージが遅れることがあります。',
  outages: '利用できないモデル',
  outage: { 'usage-limit': '利用上限', overloaded: '混雑', credentials: 'キーが未設定か、認証に失敗' },
  until: (time) => `${time} まで`,
  holds: '確保中のリソース',
  holdInLine: (span) => `順番待ち（${span}）`,
  answering: '返答を作成中',

  jobs: (live, recent) => `進行中のジョブは${live}件、最近終了したジョブは${recent}件です。`,
  noJobs: 'ジョブはまだありません。',
  recent: '終了（新しい順）',
  jobFacts: (soul, attempt, ran) => `ソウル ${soul} · ${attempt}回目 · 実行時間 ${ran}`,
  knownCost: (cost) => (cost ? `費用（判明分）：${cost}` : '判明している費用はありません。'),
  endedAt: (time) => `${time} に終了`,
  task: '依頼内容',
  scope: '範囲',
  published: '反映したファイル',

  trace: (agent, runs) => `${agent} の直近${runs}回の動作です（Banto による記録）。`,
  noTrace: (agent) => `${agent} の記録はまだありません。`,
  rates: 'コンテキスト量別の食い違い',
  rate: (from, mismatches, turns, percent) => `${from / 1000}kトークン〜 ${mismatches}/${turns} (${percent}%)`,
  activity: '動作の記録（新しい順）',
  context: (tokens) => `コンテキスト: ${tokens}トークン`,
  declared: (actions) => `申告: ${actions || 'なし'}`,
  happened: (deed) => `結果: ${deed}`,
  mismatch: (claims) => `食い違い: ${claims}`,
  unreadable: '返答を読み取れません',
  runFailed: (kind) => `失敗: ${kind}`,
  pruned: '（保存期間を過ぎています）',

  grants: (count) =>
    `事前承認は${count}件です。範囲内の計画は確認なしで開始します。\`/grants revoke\` で取り消せます。`,
  noGrants: '事前承認はありません。計画のカードで 🔁 を押すと、その範囲を30日間 事前承認できます。',
  grantJobs: (jobs) => `1つの計画につきジョブ${jobs}件まで`,

  schedules: (count, zone) => `予定は${count}件です（時刻は ${zone}）。`,
  noSchedules: '予定はありません。Brain に頼むと登録できます。',
  next: (time) => `次回 ${time}`,
  repeats: '繰り返し',
  schedulePaused: '一時停止中（/retry で再開）',
  purpose: { heartbeat: 'TASKS.md の見直し', digest: '通知を控える時間帯のまとめ' },

  noCost: '費用の記録はまだありません。',
  costTotal: (days, spent) => `直近${days}日間：${spent}`,
  unknownLeftOut: 'エージェント別とジョブ別の金額には、費用不明の実行を含みません。',
  byDay: '日別',
  byAgent: (days) => `エージェント別（${days}日間）`,
  byJob: (days) => `ジョブ別（${days}日間）`,

  memory: (agent) => `${agent} のメモリーです。`,
  empty: '（空です）',
};

export const report = { en, ja };
