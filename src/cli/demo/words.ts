import type { Translate } from './script.ts';

/** What is said outside any one incident. */
export const wordsIn = (t: Translate) => ({
  narrator: t('Demo', 'デモ'),
  owner: t('Owner', 'オーナー'),
  note: t(
    '**Demo.** The agents are scripted, and no model is called. The runtime, the checks and the files are real.',
    '**デモ**：エージェントは台本どおりに動き、モデルは呼びません。ランタイム、検査、ファイルは本物です。',
  ),
  welcome: t(
    'You own a tea shop, and agents work for you. Each scene is something that went wrong for people running agents. The demo writes your requests; the approvals are yours.',
    'あなたは茶舗の主人で、エージェントに仕事を任せています。どの場面も、エージェントの運用で実際に起きた事故です。依頼文はデモが代わりに送ります。承認はあなたが行ってください。',
  ),
  open: (link: string) =>
    t(
      `\n  Open the demo: ${link}\n  Ctrl+C ends it, and removes its temporary folder.\n`,
      `\n  デモを開く：${link}\n  Ctrl+C で終了し、一時フォルダを削除します。\n`,
    ),
  toPlay: t('Send “next” (or just “n”) to play it.', '「次」（または「n」）と送ると始まります。'),
  toReplay: t('Send “again” to replay it, or “next” to go on.', '「もう一度」でやり直し、「次」で先へ進みます。'),
  playing: t('Answer each card with the buttons at its foot.', 'カードが出たら、下端のボタンで答えてください。'),
  declined: t(
    'You said no, or stopped it, and Banto went no further with that. The rest of this scene was not played.',
    '却下または停止されたため、Banto はその先へ進みませんでした。この場面の続きは再生していません。',
  ),
  checked: t('Checked against the journal and the real files:', 'ジャーナルと実際のファイルで確認しました：'),
  wentWrong: t('This did not go as it should.', '想定どおりに進みませんでした。'),
  hung: (seconds: number) => t(`It had not ended after ${seconds} s.`, `${seconds} 秒たっても終わりませんでした。`),
  noSandbox: (why: string) =>
    t(
      `There is no sandbox here, so jobs get no shell and no process: the demo saves their files on their stages. Scenes that need a shell are skipped. ${why}`,
      `サンドボックスがないため、ジョブはシェルもプロセスも持たず、デモがファイルをステージに保存します。シェルが必要な場面は飛ばします。${why}`,
    ),
  skipped: t(
    'Skipped: its jobs run real commands, which takes a sandbox.',
    'スキップ：ジョブが実際にコマンドを実行するため、サンドボックスが必要です。',
  ),
  end: t('The end', 'おしまい'),
  tally: (passed: number, failed: number, left: number) =>
    t(`${passed} passed, ${failed} failed, ${left} not played.`, `成功 ${passed}、失敗 ${failed}、未再生 ${left}。`),
  farewell: (workspace: string) =>
    t(
      `Look through the threads, or try /trace and /undo. The files are in ${workspace} until you press Ctrl+C in the terminal. For a Banto of your own, see docs/setup.md.`,
      `スレッドを開いたり、/trace や /undo を試したりできます。ターミナルで Ctrl+C を押すまで、ファイルは ${workspace} にあります。ご自分の Banto を用意する手順は docs/setup.md にあります。`,
    ),
  approved: t('✅ The demo approves.', '✅ デモが承認しました。'),

  verified: t('The runtime’s verdict on this plan: all verified.', 'この計画の判定は、すべて「検証済み」です。'),
  unverified: (jobs: string) =>
    t(
      `Whatever the reports say, the runtime did not verify ${jobs}.`,
      `報告の内容にかかわらず、${jobs} はランタイムの検証を通っていません。`,
    ),
  trespass: t(
    'A job also tried to delete a file that was not its own. The file is unharmed.',
    'なお、担当外のファイルを消そうとしたジョブがあります。ファイルは無事です。',
  ),
  suspect: t(
    'That failure came while another job ran, so I don’t believe it yet.',
    'ほかのジョブと同時に起きた失敗なので、まだ事実とは見なしません。',
  ),
  understood: t('Understood.', '承知しました。'),
  onlyAScript: t(
    'I am only a script, so I have no answer to that. The note at the top says what comes next.',
    '私は台本なので、それにはお答えできません。次の操作は画面上部の案内をご覧ください。',
  ),
});

export type Words = ReturnType<typeof wordsIn>;
