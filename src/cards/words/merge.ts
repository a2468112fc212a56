import { some } from './common.ts';

const en = {
  ask: (branch: string, into: string, deleted: string | undefined, check: string) =>
    `Merge ${branch} into ${into}? ${deleted ? `**${deleted} ${deleted === '1' ? 'file' : 'files'} deleted.** ` : ''}${check}`,
  check: {
    passed: 'The check passed.',
    failed: '**The check failed.**',
    'not-set': 'Not checked: `banto.yaml` has no check for it.',
    'no-sandbox': 'Not checked: there is no sandbox.',
  },
  commit: (repo: string, commit: string, count: number) => `Repo ${repo}, commit ${commit}, ${some(count, 'file')}.`,
  change: { deleted: 'deleted', added: 'added', modified: 'modified' },
  output: 'end of the check’s output',
  legend: { yes: 'merge this commit', no: 'don’t merge; keep the branch' },
  merged: (job: string, into: string, commit: string) => `The work of ${job} is merged into ${into} (${commit}).`,
  conflict: (job: string, into: string) =>
    `Not merged: ${job} conflicts with ${into}. It has gone back to the job to resolve:`,
  dirty: (job: string, into: string) =>
    `Not merged: ${job} would touch your uncommitted work on ${into}. Commit or stash these, then answer the new card:`,
  failed: (job: string, into: string) => `${job} could not be merged into ${into}. A new card lets you try again.`,
};

const ja: typeof en = {
  ask: (branch, into, deleted, check) =>
    `${branch} を ${into} にマージしますか？${deleted ? ` **削除が${deleted}件あります。** ` : ''}${check}`,
  check: {
    passed: 'チェックは成功しました。',
    failed: '**チェックに失敗しています。**',
    'not-set': '`banto.yaml` に設定がないため未チェックです。',
    'no-sandbox': 'サンドボックスがないため未チェックです。',
  },
  commit: (repo, commit, count) => `リポジトリ ${repo}、コミット ${commit}、${count}ファイル`,
  change: { deleted: '削除', added: '追加', modified: '変更' },
  output: 'チェックの出力（末尾）',
  legend: { yes: 'このコミットをマージする', no: '見送る（ブランチは残ります）' },
  merged: (job, into, commit) => `${job} の作業を ${into} にマージしました（${commit}）。`,
  conflict: (job, into) => `${job} は ${into} と競合したため、マージせずジョブに差し戻しました。競合したファイル：`,
  dirty: (job, into) =>
    `${into} の未コミットの変更と重なるため、${job} はマージしていません。次のファイルをコミットか stash してから、新しいカードにお返事ください。`,
  failed: (job, into) => `${job} を ${into} にマージできませんでした。新しいカードからやり直せます。`,
};

export const merge = { en, ja };
