import { discordWords } from '../discord-words.ts';

const en = {
  ...discordWords.en,
  usage: `Usage: banto doctor [--live [--wait SECONDS]]

Checks the set-up of this folder, and takes one short model turn for each backend in use.

  --live          Also post a card in the main channel, and wait for an owner's reaction
  --wait SECONDS  How long to wait for it. Default: 120

Exit code: 0 if all is well, 1 if a check failed, 3 if none failed but one could not be made.
`,
  titles: {
    settings: 'Settings',
    folders: 'Folders',
    shared: 'Shared folders',
    souls: 'Souls',
    token: 'Discord token',
    channel: 'Main channel',
    channelOf: (brain: string) => `Channel of ${brain}`,
    brainChannels: "Brains' channels",
    permissions: (channel: string) => `Permissions in ${channel}`,
    owners: 'Owners',
    sandbox: 'Sandbox',
    backends: 'Agent CLIs',
    turn: (backend: string) => `Model turn (${backend})`,
    live: 'Live card',
    workers: 'Workers',
  },
  noRedis: (why: string) =>
    `Redis cannot be used (${why}). Check that it runs, BANTO_REDIS_URL, and with TLS, BANTO_REDIS_CA.`,
  workerOnline: (label: string, machine: string, sandboxed: boolean) =>
    `${label} is online, on ${machine}${sandboxed ? '' : ', with no sandbox'}`,
  noWorkerFor: (label: string) => `None is online for ${label}. Run "banto worker --label ${label}" on that machine.`,
  noWorkers: 'Redis answers, and no worker is online. Run "banto worker --label NAME" on the other machine.',
  unchecked: (why: string) => `could not be checked. ${why}`,
  needs: (what: string) => `It depends on: ${what}.`,
  brokeOff: (error: string) => `The check broke off (${error}).`,
  allPassed: 'Every check passed.',
  tally: (failed: number, unknown: number) => `${failed} failed, ${unknown} could not be checked.`,

  settingsLoad: 'they load',
  envOpen: 'other users of this machine have access to .env. Run `chmod 600 .env`.',
  packagedSouls: "Banto's own will be copied in at the first start",
  strayMemory: (file: string, place: string) => `${file} is no agent's memory where it is. Add its text to ${place}.`,
  straySoul: (file: string) => `${file} is not read where it is. Souls go in souls/; see docs/moving.md.`,
  soulIsWorker: (brain: string) =>
    `souls/SOUL.md is a worker, which only runs jobs. To chat with it, move its text to the end of souls/${brain}.md.`,
  foldersOpen: (workspace: string) => `each can be written, or made. The workspace is ${workspace}`,
  notFolder: (path: string) => `${path} must be a folder, but a file is in the way. Move it, or change the setting.`,
  closed: (path: string, code: string) =>
    `${path} can't be both read and written (${code}). Give this user access to it and the folders above it (chown, or chmod u+rwX).`,

  botIs: (name: string) => `accepted; the bot is ${name}`,
  contentOn: 'on',
  allPermissions: 'the bot has every permission that it needs',
  timedOut: 'the bot is in a timeout. In Discord, right-click it and remove the timeout.',
  ownerShutOut: (who: string) => `${who} can't see the main channel. Allow them View Channel there.`,

  noCli: (name: string) => `no program ${name} was found that this user can run.`,
  brokenCli: (path: string, output: string) => `\`${path} --version\` failed (${output || 'no output'}).`,
  install: (from: string, setting: string) => `Run \`npm install -g ${from}\`, or set ${setting} to its path.`,
  noVersion: 'it runs, but gave no version',
  answered: (soul: string) => `the model of ${soul} answered`,
  noAnswer: (seconds: number) => `no answer in ${seconds} s. Check the network, and any AGENT_…_BASE_URL in .env.`,
  tryLater: 'The provider is busy, or the account is at its limit. Try again later.',
  noCredential: (keys: string[]) => `there is no credential. Set ${keys.join(' or ')} in .env.`,
  fixCredential: "Check the credential and the account's credit. `banto init` sets Claude's.",
  fixModel: (soul: string) =>
    `Check the network, any AGENT_…_BASE_URL in .env and the model in souls/${soul}.md, and update the CLI.`,
  sandboxHolds: (kind: string) => `${kind} passed its self-test`,
  noShell: 'Until then, jobs get file tools and no shell.',
  appArmor: "For Ubuntu's AppArmor rule, save this as /etc/apparmor.d/bwrap and run `sudo systemctl reload apparmor`:",

  card: 'Banto test: tap ✅ to show that approvals reach it. This approves nothing.',
  cardAnswered: (who: string, emoji: string) => `Banto test: ${who} answered ${emoji}.`,
  cardOver: 'Banto test: over, with no answer.',
  cardPosted: (seconds: number) => `A card is in the main channel. React to it within ${seconds} s.`,
  cardRefused: (reason: string) =>
    `Discord refused (${reason}). Leave the card in place, and allow the bot Send Messages, Add Reactions and Read Message History.`,
  reacted: (user: string, emoji: string) => `the owner ${user} answered ${emoji}`,
  noReaction: (seconds: number) =>
    `no owner reacted in ${seconds} s. If you did, your user id is not in DISCORD_OWNER_IDS. --wait gives more time.`,
};

export type Words = typeof en;

const ja: Words = {
  ...discordWords.ja,
  usage: `使い方: banto doctor [--live [--wait SECONDS]]

このフォルダの設定を点検します。使用中のバックエンドごとに、モデルを 1 回だけ短く呼び出します。

  --live          メインチャンネルにカードを投稿し、オーナーのリアクションを待つ
  --wait SECONDS  待つ秒数。既定は 120

終了コード: 問題なしは 0、失敗があれば 1、失敗はないが確認できない項目があれば 3。
`,
  titles: {
    settings: '設定',
    folders: 'フォルダ',
    shared: '共有フォルダ',
    souls: 'ソウル',
    token: 'Discord のトークン',
    channel: 'メインチャンネル',
    channelOf: (brain) => `${brain} のチャンネル`,
    brainChannels: '各 Brain のチャンネル',
    permissions: (channel) => `${channel} での権限`,
    owners: 'オーナー',
    sandbox: 'サンドボックス',
    backends: 'エージェントの CLI',
    turn: (backend) => `モデルの応答 (${backend})`,
    live: 'テストカード',
    workers: 'ワーカー',
  },
  noRedis: (why) =>
    `Redis を使えません（${why}）。Redis が動いているか、BANTO_REDIS_URL と（TLS なら）BANTO_REDIS_CA が正しいかを確認してください。`,
  workerOnline: (label, machine, sandboxed) =>
    `${label} は ${machine} で稼働中${sandboxed ? '' : '（サンドボックスなし）'}`,
  noWorkerFor: (label) =>
    `${label} のワーカーがオフラインです。そのマシンで "banto worker --label ${label}" を実行してください。`,
  noWorkers:
    'Redis には接続できましたが、ワーカーがいません。別のマシンで "banto worker --label 名前" を実行してください。',
  unchecked: (why) => `確認できませんでした。${why}`,
  needs: (what) => `先に「${what}」を解決してください。`,
  brokeOff: (error) => `点検が途中で止まりました（${error}）。`,
  allPassed: 'すべて問題ありません。',
  tally: (failed, unknown) => `失敗 ${failed} 件、確認できなかった項目 ${unknown} 件。`,

  settingsLoad: '読み込めます',
  envOpen: 'このマシンの他のユーザーも .env にアクセスできます。`chmod 600 .env` を実行してください。',
  packagedSouls: '初回の起動時に同梱のものがコピーされます',
  strayMemory: (file, place) => `${file} は、この場所では記憶として読まれません。内容を ${place} に追記してください。`,
  straySoul: (file) => `${file} は、この場所では読まれません。ソウルは souls/ に置きます（docs/moving.md）。`,
  soulIsWorker: (brain) =>
    `souls/SOUL.md はジョブだけを行うワーカーです。会話の相手にするには、本文を souls/${brain}.md の末尾に移してください。`,
  foldersOpen: (workspace) => `どれも書き込みまたは作成ができます。ワークスペースは ${workspace}`,
  notFolder: (path) => `${path} はフォルダのはずですが、ファイルがあります。移動するか、設定を変えてください。`,
  closed: (path, code) =>
    `${path} を読み書きできません（${code}）。このユーザーに、これと上位のフォルダへのアクセスを許可してください（chown や chmod u+rwX）。`,

  botIs: (name) => `有効です。ボットは ${name}`,
  contentOn: 'オン',
  allPermissions: '必要な権限はそろっています',
  timedOut: 'ボットがタイムアウト中です。Discord でボットを右クリックして解除してください。',
  ownerShutOut: (who) => `${who} からメインチャンネルが見えません。View Channel を許可してください。`,

  noCli: (name) => `このユーザーが実行できるプログラム ${name} が見つかりません。`,
  brokenCli: (path, output) => `\`${path} --version\` が失敗しました（${output || '出力なし'}）。`,
  install: (from, setting) => `\`npm install -g ${from}\` を実行するか、${setting} にパスを設定してください。`,
  noVersion: '動きますが、バージョンは不明です',
  answered: (soul) => `${soul} のモデルが応答しました`,
  noAnswer: (seconds) =>
    `${seconds} 秒待っても応答がありません。ネットワークと .env の AGENT_…_BASE_URL を確かめてください。`,
  tryLater: '提供元が混み合っているか、利用上限に達しています。時間をおいて試してください。',
  noCredential: (keys) => `認証情報がありません。.env に ${keys.join(' か ')} を設定してください。`,
  fixCredential: '認証情報とアカウントの残高を確かめてください。Claude の分は `banto init` で設定できます。',
  fixModel: (soul) =>
    `ネットワーク、.env の AGENT_…_BASE_URL、souls/${soul}.md の model を確かめ、CLI を更新してください。`,
  sandboxHolds: (kind) => `${kind} はセルフテストに合格しました`,
  noShell: '直るまで、ジョブはファイル操作だけでシェルを使えません。',
  appArmor:
    'Ubuntu の AppArmor が原因なら、次を /etc/apparmor.d/bwrap に保存し、`sudo systemctl reload apparmor` を実行します:',

  card: 'Banto のテスト: ✅ を押して、承認が届くか確かめてください。何も承認されません。',
  cardAnswered: (who, emoji) => `Banto のテスト: ${who} が ${emoji} と答えました。`,
  cardOver: 'Banto のテスト: 回答のないまま終了しました。',
  cardPosted: (seconds) => `メインチャンネルにカードを投稿しました。${seconds} 秒以内にリアクションしてください。`,
  cardRefused: (reason) =>
    `Discord に拒否されました（${reason}）。カードは消さずに、ボットに Send Messages、Add Reactions、Read Message History を許可してください。`,
  reacted: (user, emoji) => `オーナー ${user} が ${emoji} と答えました`,
  noReaction: (seconds) =>
    `${seconds} 秒の間にオーナーのリアクションがありませんでした。押したのなら、その ID が DISCORD_OWNER_IDS にありません。--wait で延長できます。`,
};

/** What `banto doctor` says. */
export const doctorWords = { en, ja };
