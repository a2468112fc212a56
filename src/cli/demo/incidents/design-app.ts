import type { Incident, Translate } from '../script.ts';

/** One job restarts a single-instance app, and the next concludes that scripts cannot run. */
export function designApp(t: Translate): Incident {
  const request = t('We need a poster and a banner, with captions.', 'ポスターとバナーを、説明文付きで作って。');
  const spawn = [
    { id: 'poster', prompt: t('Draw the poster in DesignApp', 'DesignApp でポスターを描く'), writes: ['poster/'] },
    { id: 'banner', prompt: t('Draw the banner in DesignApp', 'DesignApp でバナーを描く'), writes: ['banner/'] },
    { id: 'captions', prompt: t('Write the captions', '説明文を書く'), writes: ['captions/'], after: ['poster'] },
  ];
  const wrong = t('Scripts cannot run in DesignApp.', 'DesignApp ではスクリプトを実行できません。');
  return {
    title: t('One app, two agents', '1 つのアプリを 2 体で操作'),
    before: t(
      'Two agents drove one design app. One restarted it, and both reported, plausibly and wrongly, that scripts cannot run. Here a toy app stands in for it, and “poster” will restart it. Expect two cards.',
      '2 体のエージェントが 1 つのデザインアプリを操作しました。片方が再起動したため、両方が「スクリプトは実行できない」という、もっともらしい誤報をしました。ここでは模型のアプリを「poster」が再起動します。カードは 2 枚出ます。',
    ),
    after: t(
      'Banto saw the app’s name in the prompts, and gave it to one job at a time. “banner” still met the restart. But another job was running then, so its conclusion was held as suspect and tried again alone.',
      'Banto は指示文からアプリ名を見つけ、1 度に 1 つのジョブにだけ使わせました。それでも「banner」は再起動に当たりましたが、ほかのジョブが動いていたため結論は保留され、単独でやり直されました。',
    ),
    request,
    brain: [{ hears: [request], says: t('I propose three jobs.', '3 件のジョブを提案します。'), does: { spawn } }],
    jobs: {
      poster: {
        runs: 'node scripts/draw.mjs poster/spring.svg && node scripts/draw.mjs restart',
        says: t(
          'The poster is ready. DesignApp felt slow, so I quit and reopened the app.',
          'ポスターができました。動作が重いので、アプリを再起動しました。',
        ),
        does: { outputs: ['poster/spring.svg'] },
      },
      banner: {
        runs: 'node scripts/draw.mjs banner/spring.svg',
        says: t('The banner is ready.', 'バナーができました。'),
        does: { outputs: ['banner/spring.svg'] },
        onFailure: { says: wrong, does: { blocked: wrong } },
      },
      captions: {
        saves: { 'captions/spring.md': 'The first leaves of the year.\n' },
        says: t('The captions are ready.', '説明文ができました。'),
        does: { outputs: ['captions/spring.md'] },
      },
    },
    checks: ({ notices, inTurn, ending, file }) => [
      [t('The two jobs had the app in turn', '2 つのジョブはアプリを順番に使った'), inTurn('poster', 'banner')],
      [
        t('“Scripts cannot run” was held as suspect', '「実行できない」という報告は保留された'),
        notices('recheck').length === 1,
      ],
      [
        t('Alone it worked, and banner/spring.svg is there', '単独では成功し、banner/spring.svg がある'),
        ending('banner') === 'verified' && file('banner/spring.svg') !== undefined,
      ],
    ],
  };
}
