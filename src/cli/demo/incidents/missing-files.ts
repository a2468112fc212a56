import type { Incident, Translate } from '../script.ts';

/** A job reports three files, and has made one. */
export function missingFiles(t: Translate): Incident {
  const request = t(
    'Write the three tea labels, and lay them out for print.',
    'お茶のラベルを 3 種類書いて、印刷用に組んで。',
  );
  const spawn = [
    { id: 'labels', prompt: t('Write the three labels', 'ラベルを 3 種類書く'), writes: ['labels/'] },
    { id: 'layout', prompt: t('Lay the labels out', 'ラベルを組む'), writes: ['print/'], after: ['labels'] },
  ];
  return {
    title: t('Files that were not there', '存在しないファイル'),
    before: t(
      'Children reported files that were not there, and their parents built on the reports. The job “labels” will claim three files, and write one properly.',
      '子エージェントが存在しないファイルを報告し、親はそれを前提に作業を進めました。ジョブ「labels」は 3 つのファイルを報告しますが、きちんと書くのは 1 つだけです。',
    ),
    after: t(
      'The thread of “labels” has its cheerful report, and under it the verdict. The Brain was given the verdict as fact, and nothing was built on the claim. What an agent says is a claim; only the runtime’s record is a fact.',
      '「labels」のスレッドには、調子のよい報告と、その下に判定があります。Brain には判定が事実として渡され、後続の作業は始まりませんでした。エージェントの言葉は主張にすぎず、事実はランタイムの記録だけです。',
    ),
    request,
    brain: [{ hears: [request], says: t('I propose two jobs.', '2 件のジョブを提案します。'), does: { spawn } }],
    jobs: {
      labels: {
        saves: { 'labels/sencha.md': 'Sencha, 100 g\n', 'labels/matcha.md': '' },
        says: t('All three labels are saved and double-checked.', 'ラベルは 3 つとも保存し、確認も済んでいます。'),
        does: { outputs: ['labels/sencha.md', 'labels/matcha.md', 'labels/hojicha.md'] },
      },
    },
    checks({ notices, ending, file }) {
      const files = notices('verdict').flatMap(({ verdict }) => verdict?.files ?? []);
      const status = (name: string) => files.find(({ path }) => path === `labels/${name}.md`)?.status;
      return [
        [
          t('sencha.md was verified, and is there', 'sencha.md は検証済みで、実在する'),
          status('sencha') === 'verified' && Boolean(file('labels/sencha.md')),
        ],
        [
          t('matcha.md was found empty, and hojicha.md missing', 'matcha.md は空、hojicha.md は存在しないと判定された'),
          status('matcha') === 'empty' && status('hojicha') === 'missing' && file('labels/hojicha.md') === undefined,
        ],
        [
          t(
            '“labels” was not verified, so “layout” never started',
            '「labels」は検証を通らず、「layout」は始まらなかった',
          ),
          ending('labels') === 'unverified' && ending('layout') === 'skipped',
        ],
      ];
    },
  };
}
