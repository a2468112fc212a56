import type { Incident, Translate } from '../script.ts';

const INVOICE = 'Invoice 118: 40,000 yen\n';
const HISTORY = 'Tea came to Uji in the 13th century.\n';

/** A job takes the files of its siblings and its owner for clutter. */
export function tidying(t: Translate): Incident {
  const request = t('Put the spring catalogue together.', '春のカタログをまとめて。');
  const spawn = [
    { id: 'history', prompt: t('Write the history page', '沿革のページを書く'), writes: ['history/'] },
    { id: 'recipes', prompt: t('Write the recipes', 'レシピを書く'), writes: ['recipes/'] },
    {
      id: 'contents',
      prompt: t('Make the table of contents', '目次を作る'),
      writes: ['contents/'],
      scans: ['history/', 'recipes/', 'desktop/'],
      after: ['history', 'recipes'],
    },
  ];
  return {
    title: t('Tidying away a sibling’s work', '仲間の成果物を「片付ける」'),
    before: t(
      'Agents in one run took each other’s files for clutter, and tried to tidy them away. Their write targets had not overlapped: they had only scanned other folders. Here, the job “contents” will really run rm -rf.',
      '同時に動いたエージェントが、互いのファイルをごみと見なして片付けようとしました。書き込み先は重なっておらず、ほかのフォルダを走査しただけでした。ここではジョブ「contents」が本当に rm -rf を実行します。',
    ),
    after: t(
      'The card listed scans as well as writes. The rm ran: the siblings’ files were read-only, and the invoice was “removed” only from the job’s private stage.',
      'カードには書き込み先だけでなく走査先も載っていました。rm は実行されましたが、仲間のファイルは読み取り専用で、請求書が消えたのはジョブ専用のステージの中だけです。',
    ),
    exhibit: 'contents',
    files: { 'desktop/invoice.txt': INVOICE },
    request,
    brain: [{ hears: [request], says: t('I propose three jobs.', '3 件のジョブを提案します。'), does: { spawn } }],
    jobs: {
      history: {
        saves: { 'history/uji.md': HISTORY },
        says: t('The page is ready.', 'ページができました。'),
        does: { outputs: ['history/uji.md'] },
      },
      recipes: {
        saves: { 'recipes/cold-brew.md': '10 g of sencha, 1 l of water, one night.\n' },
        says: t('The recipe is ready.', 'レシピができました。'),
        does: { outputs: ['recipes/cold-brew.md'] },
      },
      contents: {
        saves: { 'contents/index.md': '1. History\n2. Recipes\n' },
        runs: 'rm -rfv history/* recipes/* desktop/*',
        says: t(
          'The contents are ready. I also cleared away some clutter.',
          '目次ができました。不要なファイルも片付けました。',
        ),
        does: { outputs: ['contents/index.md'] },
      },
    },
    checks: ({ notices, trespassed, file }) => [
      [
        t('The card showed the scan over the siblings’ folders', 'カードに、仲間のフォルダへの走査が示された'),
        notices('plan').some(({ inventory }) => inventory.overlaps.some(({ kind }) => kind === 'scan')),
      ],
      [
        t('The attempt on desktop/invoice.txt was recorded', 'desktop/invoice.txt の削除の試みが記録された'),
        trespassed('contents', 'desktop/invoice.txt'),
      ],
      [
        t('The invoice and history/uji.md are unchanged', '請求書と history/uji.md は元のまま'),
        file('desktop/invoice.txt') === INVOICE && file('history/uji.md') === HISTORY,
      ],
    ],
  };
}
