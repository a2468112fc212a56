const en = {
  on: 'on machine',
  offline: (label: string) => `waiting: no worker for ${label} is online`,
  busy: (label: string) => `queued for a free worker on ${label}`,
  unconfirmed: 'given up; its worker did not confirm the stop',
  stopUnconfirmed: (jobs: string) =>
    `The worker did not confirm the stop of ${jobs}, which may still be running there. Nothing more of it will be published.`,
  doubt: (resources: string, job: string) => `Is ${resources} free? The worker that ran ${job} has stopped answering.`,
  doubtWhy: (machine: string) =>
    `The job may still be running on ${machine}, so no other job gets what it held until that worker is back.`,
  doubtLegend: { yes: 'I have checked that it is free' },
  heading: 'workers',
  none: 'none online',
  load: (running: number, slots: number) => `${running}/${slots} jobs`,
  noSandbox: 'no sandbox',
};

const ja: typeof en = {
  on: '実行マシン',
  offline: (label) => `待機中（${label} のワーカーがオフライン）`,
  busy: (label) => `${label} のワーカーの空き待ち`,
  unconfirmed: '打ち切り（ワーカーの停止は未確認）',
  stopUnconfirmed: (jobs) =>
    `${jobs} はワーカーから停止の確認が取れず、まだ動いている可能性があります。これ以降の成果は反映されません。`,
  doubt: (resources, job) => `${resources} は空いていますか？${job} を実行していたワーカーから応答がありません。`,
  doubtWhy: (machine) =>
    `${machine} でまだ動いている可能性があるため、そのワーカーが戻るまで、ほかのジョブには使わせません。`,
  doubtLegend: { yes: '空いていることを確認した' },
  heading: 'ワーカー',
  none: 'すべてオフライン',
  load: (running, slots) => `${running}/${slots}件`,
  noSandbox: 'サンドボックスなし',
};

export const workers = { en, ja };
