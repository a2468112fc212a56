import { some } from './common.ts';

const en = {
  outage: {
    'usage-limit': (until: string) => `The model’s usage limit is reached. Work resumes by itself at ${until}.`,
    overloaded: (until: string) => `The model is overloaded. Work resumes by itself; the next try is at ${until}.`,
  },
  credentials: (backend: string) =>
    `Work is held: the key or login for ${backend} is missing or does not work. Please fix it.`,
  credentialsFix: (key: string) => `In \`.env\`, set ${key}. Then restart Banto, and the work goes on.`,
  keyFor: {
    claude: '`AGENT_ANTHROPIC_API_KEY`, or `AGENT_CLAUDE_CODE_OAUTH_TOKEN` with a token from `claude setup-token`',
    codex: '`AGENT_OPENAI_API_KEY`',
    other: 'the key that your command reads, with `AGENT_` before its name',
  },
  credentialsLegend: { yes: 'try again with the same key, as after adding credit' },
  workerCredentialsFix: (key: string, label: string) =>
    `In the \`.env\` of the worker ${label}, set ${key}. Then restart that worker, and answer here.`,
  workerCredentialsLegend: { yes: 'try again' },
  dailyCap: (cap: string, more: string) => `Today’s cap of ${cap} is reached. Allow ${more} more?`,
  spent: (day: string, spent: string) => `${spent} spent on ${day}. Jobs and schedules wait; you can still chat.`,
  dailyCapLegend: (more: string) => ({ yes: `add ${more} for today`, no: 'wait until tomorrow' }),
  late: (schedule: string, due: string) => `Schedule ${schedule} is running late, once. It was due ${due}.`,
  held: (schedule: string, jobs: string) =>
    `Schedule ${schedule} is due, but its last run still needs your answer about ${jobs}. It runs once that has ended.`,
  paused: (schedule: string, runs: number) =>
    `Schedule ${schedule} is paused: ${some(runs, 'run')} in a row got nowhere.`,
  resumeWith: (retry: string) => `${retry} resumes it.`,
  lastRun: 'the last run',
  digest: (ended: number, verified: number, waiting: number) =>
    `Digest: ${some(ended, 'job')} done, ${verified} verified, ${waiting || 'nothing'} waiting for you.`,
  digestSpent: (spent: string) => `Spent since the last digest: ${spent}.`,
  digestHeld: (pings: number) => `${some(pings, 'ping')} held back in quiet hours.`,
  troubled: 'not verified',
  waiting: 'waiting for you',
  card: {
    plan: 'plan',
    ask: 'question',
    replace: 'replace a file',
    'set-aside': 'unanswered message',
    recheck: 'check again alone',
    resume: 'resume',
    doubt: 'resource in doubt',
    merge: 'merge',
    alert: 'said, and not done',
    'go-on': 'go on',
    patch: 'soul patch',
    credentials: 'key or login',
    'daily-cap': 'daily cap',
  },
  invalidSettings: 'An edit to the settings or a soul was refused. The last good ones stay in force.',
  fault: (about: string) => `Banto itself failed at ${about}. The log has more.`,
};

const ja: typeof en = {
  outage: {
    'usage-limit': (until) => `モデルの利用上限に達しました。${until} に自動で再開します。`,
    overloaded: (until) => `モデルが混み合っています。${until} に自動で再試行します。`,
  },
  credentials: (backend) => `${backend} のキーが未設定か、認証に失敗したため、作業を保留しています。ご確認ください。`,
  credentialsFix: (key) => `\`.env\` に ${key} を設定して、Banto を再起動してください。作業は続きから再開します。`,
  keyFor: {
    claude: '`AGENT_ANTHROPIC_API_KEY` か、`claude setup-token` で取得した `AGENT_CLAUDE_CODE_OAUTH_TOKEN`',
    codex: '`AGENT_OPENAI_API_KEY`',
    other: '`AGENT_<コマンドが読む変数名>`',
  },
  credentialsLegend: { yes: '同じキーで再試行する（残高を追加したときなど）' },
  workerCredentialsFix: (key, label) =>
    `ワーカー ${label} の \`.env\` に ${key} を設定してワーカーを再起動し、このカードに答えてください。`,
  workerCredentialsLegend: { yes: '再試行する' },
  dailyCap: (cap, more) => `本日の上限 ${cap} に達しました。${more} 追加しますか？`,
  spent: (day, spent) => `${day} の費用は ${spent} です。ジョブと予定は待機しますが、会話は続けられます。`,
  dailyCapLegend: (more) => ({ yes: `本日分に ${more} 追加する`, no: '明日まで待つ' }),
  late: (schedule, due) => `予定 ${schedule} を遅れて1回だけ実行します。本来の時刻は ${due} でした。`,
  held: (schedule, jobs) =>
    `予定 ${schedule} の時刻ですが、前回の ${jobs} がお返事待ちです。前回分が終わり次第実行します。`,
  paused: (schedule, runs) => `予定 ${schedule} は${runs}回続けて完了できなかったため、一時停止しました。`,
  resumeWith: (retry) => `${retry} で再開できます。`,
  lastRun: '前回の結果',
  digest: (ended, verified, waiting) =>
    `まとめのご報告です。ジョブの終了${ended}件（検証済み${verified}件）、お返事待ち${waiting > 0 ? `${waiting}件` : 'なし'}。`,
  digestSpent: (spent) => `前回のまとめ以降の費用：${spent}`,
  digestHeld: (pings) => `おやすみ時間中に控えた通知：${pings}件`,
  troubled: '完了しなかったジョブ',
  waiting: 'お返事待ち',
  card: {
    plan: '計画',
    ask: '質問',
    replace: '上書き',
    'set-aside': '保留中のメッセージ',
    recheck: '単独での再確認',
    resume: '再開',
    doubt: 'リソースの空き確認',
    merge: 'マージ',
    alert: '発言と動作の食い違い',
    'go-on': '続行の確認',
    patch: 'ソウル修正',
    credentials: '認証',
    'daily-cap': '1日の上限',
  },
  invalidSettings: '設定またはソウルの変更に誤りがあり、読み込めませんでした。直前の正しい内容で動作を続けます。',
  fault: (about) => `Banto 内部でエラーが発生しました（${about}）。詳しくはログをご覧ください。`,
};

export const runtime = { en, ja };
