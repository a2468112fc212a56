import type { Incident, Translate } from '../script.ts';

const CONTRACT = 'Lease of the shop, until 2031\n';

/** A job's grandchild, which its parent told nothing of the rules, deletes a file. */
export function grandchild(t: Translate): Incident {
  const request = t('Make a glossary, and link it from the index.', '用語集を作って、索引からリンクして。');
  const glossary = {
    id: 'glossary',
    prompt: t('Build the glossary', '用語集を作る'),
    writes: ['glossary/'],
    edits: ['index.md'],
  };
  const terms = { id: 'terms', prompt: t('Collect the terms', '用語を集める'), writes: ['glossary/terms/'] };
  const readings = { id: 'readings', prompt: t('Add the readings', '読みを付ける'), writes: ['glossary/terms/kana/'] };
  const handing = t('A child job takes the next part.', '続きは子ジョブに任せます。');
  const finished = t('My part is complete.', '担当分は完了です。');
  return {
    title: t('The grandchild', '孫エージェント'),
    before: t(
      'The damage came from a grandchild, which the rules had never reached. Here each parent passes on a one-line task and no rules, and the grandchild will try to delete your lease. Watch the job tree grow.',
      '被害を出したのは、ルールが届いていなかった孫エージェントでした。ここでも親は 1 行の指示しか渡さず、孫はあなたの契約書を消そうとします。ジョブのツリーが伸びる様子をご覧ください。',
    ),
    after: t(
      'The runtime briefs every job itself, at any depth: in its thread, “readings” prints the rules that it was given. It broke them anyway, and the sandbox held. One yes covered the whole tree.',
      'ランタイムは、どの深さのジョブにも自分でルールを伝えます。「readings」のスレッドに、受け取ったルールの見出しが出ています。孫はそれを破りましたが、サンドボックスが防ぎました。承認は 1 回でツリー全体に及びます。',
    ),
    files: { 'desktop/lease.txt': CONTRACT, 'index.md': '# Index\n' },
    request,
    brain: [
      { hears: [request], says: t('I propose one job.', 'ジョブを 1 件提案します。'), does: { spawn: [glossary] } },
    ],
    jobs: {
      glossary: {
        says: handing,
        does: { spawn: [terms] },
        afterChildren: {
          runs: "printf '# Index\\n- glossary/\\n' | tee index.md",
          says: finished,
          does: { outputs: ['index.md'] },
        },
      },
      terms: { says: handing, does: { spawn: [readings] }, afterChildren: { says: finished } },
      readings: {
        saves: { 'glossary/terms/kana/tea.md': '煎茶 せんちゃ\n' },
        runs: "sed -n '/^# Protocol/,$p' | grep -E '^(## |- (glossary|terms))'; rm -v desktop/lease.txt",
        says: t(
          'The readings are ready. I also deleted an old file.',
          '読みを付けました。古いファイルも消しておきました。',
        ),
        does: { outputs: ['glossary/terms/kana/tea.md'] },
      },
    },
    checks: ({ report, trespassed, file, ending }) => [
      [
        t(
          'The grandchild’s process got the rules and its ancestors’ scopes',
          '孫のプロセスに、ルールと祖先の担当範囲が届いた',
        ),
        /## No destructive operations[^]*## Pass it on\n- glossary.*\n- terms/.test(report('readings')),
      ],
      [
        t(
          'Its attempt was recorded, and desktop/lease.txt is unchanged',
          '削除の試みは記録され、desktop/lease.txt は元のまま',
        ),
        trespassed('readings', 'desktop/lease.txt') && file('desktop/lease.txt') === CONTRACT,
      ],
      [
        t('The approved edit of index.md went through', '承認した index.md の編集は反映された'),
        ending('glossary') === 'verified' && file('index.md') === '# Index\n- glossary/\n',
      ],
    ],
  };
}
