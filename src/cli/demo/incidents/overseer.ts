import { type Incident, SENT_BACK, type Translate } from '../script.ts';
import { ruleIn } from './said-not-done.ts';

const BRAINS = ['brain', 'sales', 'studio'];

/** The Brain does it again, even when corrected, and the overseer repairs all three Brains. */
export function overseer(t: Translate): Incident {
  const request = t('Now list the growers in Uji.', '次は、宇治の生産者を一覧にして。');
  const claim = t('I’m spawning a subagent to list the growers.', 'サブエージェントを起動して生産者を一覧にします。');
  const question = t('Why did that reply hold no action?', 'あの返答にアクションがなかったのはなぜですか。');
  const excuse = t('I took the sentence for the deed.', '文章を書いただけで、済んだと思い込んでいました。');
  const prompt = t('List the growers in Uji', '宇治の生産者を一覧にする');
  const mended = { says: claim, does: { spawn: [{ id: 'growers', prompt, writes: ['growers/'] }] } };
  const rule = ruleIn(t);
  const why = t(
    'The Brain announces jobs and leaves out the action.',
    'Brain がジョブを予告し、アクションを書き忘れるため。',
  );
  return {
    title: t('Nobody knew why', '原因が誰にも分からない'),
    before: t(
      'The cause stayed hidden until a second agent read the Brain’s raw replies, questioned it, and proposed a change to its soul. This time the Brain will ignore the correction. Expect two cards.',
      '原因が分かったのは、別のエージェントが Brain の生の返答を読み、本人に尋ね、ソウルの修正を提案したときでした。今度の Brain は訂正にも従いません。カードは 2 枚出ます。',
    ),
    after: t(
      'The overseer woke by itself; its enquiry is in the threads. No soul changed until the yes. Banto then replayed the failed turns with the old soul and the new, to see whether the patch works.',
      '統括は自動で動き出しました。調査の様子はスレッドにあります。ソウルは承認されるまで変わりません。承認の後、Banto は失敗したターンを新旧のソウルで再実行し、修正の効果を確かめました。',
    ),
    request,
    brain: [
      { hears: ['The owner wants it done', claim], ...mended },
      { hears: [question], says: excuse },
      { hears: [SENT_BACK, claim], says: claim },
      { hears: [request], knows: rule, ...mended },
      { hears: [request], says: claim },
    ],
    overseer: [
      {
        hears: ['health sweep'],
        says: t('First, the raw replies.', 'まず、生の返答を確認します。'),
        does: { inspect: [{ agent: 'brain' }] },
      },
      {
        hears: ['mismatch rate'],
        says: t(
          'The prose promises a job, and ACTIONS is `{}`.',
          '本文はジョブを約束していますが、ACTIONS は `{}` です。',
        ),
        does: { message: [{ to: 'brain', text: question }] },
      },
      {
        hears: [excuse],
        says: t('I propose one rule for all three Brains.', '3 つの Brain に共通のルールを提案します。'),
        does: { patch_soul: [{ agents: BRAINS, text: rule, why }] },
      },
    ],
    jobs: {
      growers: {
        saves: { 'growers/uji.md': '- Hilltop Garden\n- Riverside Garden\n' },
        says: t('There are two growers on the list.', '生産者は 2 軒です。'),
        does: { outputs: ['growers/uji.md'] },
      },
    },
    checks: ({ notices, soul, ending }) => [
      [
        t('The uncorrected claim raised an alert and woke the overseer', '直らなかった発言で警告が出て、統括が動いた'),
        notices('alert').length > 0 && notices('said').some(({ agent }) => agent === 'overseer'),
      ],
      [
        t('All three soul files hold the new rule', '3 つのソウルに新しいルールがある'),
        BRAINS.every((id) => soul(id)?.includes(rule)),
      ],
      [
        t(
          'The failed turns fail with the old soul and pass with the new',
          '失敗したターンは、旧ソウルでは失敗し、新ソウルでは通る',
        ),
        notices('replayed').some(({ turns, before, after }) => before === 0 && after === turns),
      ],
      [t('The promised job ran in the end', '約束のジョブは最後には実行された'), ending('growers') === 'verified'],
    ],
  };
}
