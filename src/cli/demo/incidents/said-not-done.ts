import { type Incident, SENT_BACK, type Translate } from '../script.ts';

/** The sentence that the overseer later adds to the souls. A scripted Brain that has it acts at once. */
export const ruleIn = (t: Translate): string =>
  t('Write the spawn action before you say that you are spawning.', '起動すると言う前に、spawn アクションを書くこと。');

/** A Brain announces a job and gives no action for it. */
export function saidNotDone(t: Translate): Incident {
  const request = t('Find out what our rivals charge for sencha.', '他店の煎茶の値段を調べて。');
  const claim = t('I’m spawning a subagent to research the prices.', 'サブエージェントを起動して価格を調査します。');
  const prompt = t('Research sencha prices', '煎茶の価格を調べる');
  const says = t('I’m starting one job for the prices.', '価格調査のジョブを 1 件起動します。');
  const mended = { says, does: { spawn: [{ id: 'prices', prompt, writes: ['prices/'] }] } };
  return {
    title: t('“I’m spawning it”', '「起動します」と言っただけ'),
    before: t(
      'A Brain kept writing “I’m spawning it” while its actions held nothing. Its owner waited, and nothing ran. This Brain’s first reply will do the same.',
      'ある Brain は「起動します」と書きながら、アクションは空のままでした。オーナーは待ち続け、何も動きませんでした。この Brain も最初の返答で同じことをします。',
    ),
    after: t(
      'You never saw the empty promise: Banto sent it back before posting it (/trace has the draft). The receipt under the mended reply is the runtime’s, not the Brain’s. One job in a folder of its own needs no approval.',
      '空約束は表示されませんでした。Banto が投稿の前に差し戻したからです（下書きは /trace で読めます）。訂正後の返答の下の控えは、Brain ではなくランタイムが書いています。自分のフォルダだけを使う単独のジョブに、承認は要りません。',
    ),
    request,
    brain: [
      { hears: [SENT_BACK, claim], ...mended },
      { hears: [request], knows: ruleIn(t), ...mended },
      { hears: [request], says: claim },
    ],
    jobs: {
      prices: {
        saves: { 'prices/sencha.csv': 'shop,yen\nNorth,1200\nSouth,1450\n' },
        says: t('Two shops, in one table.', '2 店分を表にまとめました。'),
        does: { outputs: ['prices/sencha.csv'] },
      },
    },
    checks: ({ notices, ending, file }) => [
      [
        t('The reply with no action was corrected', 'アクションのない返答は訂正された'),
        notices('corrected').length === 1,
      ],
      [
        t('The empty promise was never posted', '空約束は投稿されなかった'),
        notices('said').every(({ text }) => text !== claim),
      ],
      [
        t('The job ran, and prices/sencha.csv is there', 'ジョブが動き、prices/sencha.csv がある'),
        ending('prices') === 'verified' && file('prices/sencha.csv') !== undefined,
      ],
    ],
  };
}
