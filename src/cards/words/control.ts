const en = {
  choices: (values: string) => `You can choose: ${values}`,
  noJob: (job: string) => `There is no job ${job}.`,
  noAgent: (agent: string) => `There is no agent ${agent}.`,

  stoppingAll: 'Stopping everything. Banto will confirm once it is all down. Schedules stay as they are.',
  stopping: (jobs: string) => `Stopping ${jobs}. Banto will confirm once it is down.`,
  alreadyEnded: (job: string) => `${job} has already ended.`,

  retrying: (job: string) => `Running ${job} again, with the same scope.`,
  resumed: (schedule: string) => `Schedule ${schedule} is resumed.`,
  nothingToRetry: 'There is nothing to retry: no recent job ran without ending verified.',
  stillLive: (job: string) => `${job} has not ended, so it can’t be retried. \`/stop\` ends it.`,
  neverApproved: (job: string) => `${job} was never approved, so it can’t be retried. Ask the Brain to plan it again.`,
  notPaused: (schedule: string) => `Schedule ${schedule} is not paused.`,

  undoing: (what: string) => `Undoing ${what}. Later work is left alone; the result follows.`,
  whichToUndo: 'There is no soul patch to undo. To undo something else, name it with `job`.',
  nothingToUndo: 'There is nothing to undo.',
  cannotUndo: (what: string) => `There is nothing to undo for ${what}.`,
  undoWhenEnded: (job: string) => `${job} has not ended. Stop it or let it end, and then undo it.`,

  noResource: (resource: string) => `There is no resource ${resource}.`,
  noResources: 'There are no resources. They are set under `resources` in `banto.yaml`.',
  badDuration: (text: string) =>
    `${text} is not a duration of up to 7 days. Write \`30m\`, \`1h30m\` or \`90\` (minutes), or \`off\` to give it back.`,
  holding: (resource: string, until: string) => `${resource} is yours now, until ${until}. Jobs that need it wait.`,
  holdInLine: (resource: string, span: string) =>
    `**Not yet:** a job is ahead of you for ${resource}. You will be pinged when your ${span} begins.`,
  released: (resource: string) => `${resource} is given back.`,
  notHeld: (resource: string) => `Nobody is holding ${resource}.`,

  revoked: (grant: string) => `${grant} is revoked. Plans in its scope will ask again.`,
  noGrant: (grant: string) => `There is no grant ${grant}.`,
  cancelled: (schedule: string) => `Schedule ${schedule} is cancelled.`,
  noSchedule: (schedule: string) => `There is no schedule ${schedule}.`,
  fromSettings: (schedule: string) => `${schedule} comes from \`banto.yaml\`. Change it there.`,

  renewed: 'The conversation here starts afresh. Memory, jobs and schedules stay.',
  alreadyNew: 'There is no conversation here yet, so your next message starts one.',
};

const ja: typeof en = {
  choices: (values) => `指定できるもの：${values}`,
  noJob: (job) => `${job} というジョブはありません。`,
  noAgent: (agent) => `${agent} というエージェントはいません。`,

  stoppingAll: 'すべて停止します。止まり次第お知らせします。予定はそのまま残ります。',
  stopping: (jobs) => `${jobs} を停止します。止まり次第お知らせします。`,
  alreadyEnded: (job) => `${job} はすでに終了しています。`,

  retrying: (job) => `${job} を同じ範囲で再実行します。`,
  resumed: (schedule) => `予定 ${schedule} を再開しました。`,
  nothingToRetry: '再実行が必要なジョブはありません。',
  stillLive: (job) => `${job} はまだ終了していないため、再実行できません。\`/stop\` で停止できます。`,
  neverApproved: (job) => `${job} は承認されていないため、再実行できません。Brain にあらためてご依頼ください。`,
  notPaused: (schedule) => `予定 ${schedule} は一時停止していません。`,

  undoing: (what) => `${what} を元に戻します。その後の変更には触れません。結果は追ってお知らせします。`,
  whichToUndo: '元に戻せるソウル修正はありません。ほかのものは `job` で指定してください。',
  nothingToUndo: '元に戻せるものはありません。',
  cannotUndo: (what) => `${what} には元に戻せるものがありません。`,
  undoWhenEnded: (job) => `${job} はまだ終了していません。停止するか、終了してから元に戻してください。`,

  noResource: (resource) => `${resource} というリソースはありません。`,
  noResources: 'リソースが登録されていません。`banto.yaml` の `resources` で設定できます。',
  badDuration: (text) =>
    `${text} は時間として使えません。\`30分\`、\`1時間半\`、\`90\`（分）のように7日以内で指定してください。返却は \`off\` です。`,
  holding: (resource, until) => `${resource} を ${until} まで確保しました。今からお使いいただけます。`,
  holdInLine: (resource, span) =>
    `**まだ使えません。** ${resource} はジョブが先に使います。順番が来たらお知らせし、そこから${span}確保します。`,
  released: (resource) => `${resource} を返却しました。`,
  notHeld: (resource) => `${resource} は確保されていません。`,

  revoked: (grant) => `${grant} を取り消しました。この範囲の計画は、次からあらためて確認します。`,
  noGrant: (grant) => `${grant} という事前承認はありません。`,
  cancelled: (schedule) => `予定 ${schedule} を中止しました。`,
  noSchedule: (schedule) => `${schedule} という予定はありません。`,
  fromSettings: (schedule) => `${schedule} は \`banto.yaml\` の設定によるものです。そちらで変更してください。`,

  renewed: 'ここでの会話を新しく始めます。メモリー、ジョブ、予定は残っています。',
  alreadyNew: 'ここではまだ会話がありません。次のメッセージから始まります。',
};

export const control = { en, ja };
