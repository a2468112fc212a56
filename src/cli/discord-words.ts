import type { Permission } from '../discord/setup/permissions.ts';

export const PORTAL = 'https://discord.com/developers/applications';

const en = {
  consoleOnly: 'There is no DISCORD_TOKEN, so Banto is in the console only. `banto init` sets Discord up.',
  badToken: `Discord rejected the token. At ${PORTAL}, open your application, choose Bot, then Reset Token, and give the new token to \`banto init\`.`,
  unreachable: (reason: string) =>
    `Discord did not answer (${reason}). Check the network and DISCORD_API_URL, and try again.`,
  untold: (reason: string) => `Discord did not tell (${reason}).`,
  contentOff: `Message Content is off, so the bot can't read what you write. At ${PORTAL}, open your application, choose Bot, and turn on Message Content Intent.`,
  channel: {
    unknown: (id: string) =>
      `Discord knows no channel ${id}. Turn on Developer Mode in Discord, right-click the channel and choose Copy Channel ID.`,
    hidden: (id: string) =>
      `The bot cannot see the channel ${id}. Invite it to that server (\`banto init\` prints the link), and allow it View Channel under Edit Channel, Permissions.`,
    'not-text': (id: string) => `${id} is not a text channel of a server. Choose one that is.`,
  },
  lacks: (names: string[]) =>
    `The bot lacks ${names.join(', ')}. In Discord, open Edit Channel, then Permissions, and allow that for the bot.`,
  permission: {
    ViewChannel: 'View Channel',
    SendMessages: 'Send Messages',
    ReadMessageHistory: 'Read Message History',
    AddReactions: 'Add Reactions',
    AttachFiles: 'Attach Files',
    EmbedLinks: 'Embed Links',
    ManageWebhooks: 'Manage Webhooks',
    CreatePublicThreads: 'Create Public Threads',
    SendMessagesInThreads: 'Send Messages in Threads',
  } satisfies Record<Permission, string>,
  notMember: (id: string) =>
    `The user ${id} is not in the channel's server. Turn on Developer Mode in Discord, right-click the person and choose Copy User ID.`,
  isBot: (id: string) => `The user ${id} is a bot. Give the id of a person.`,
  sharedSubscription:
    'A subscription serves one person, so a bot with several owners needs an API key. Set AGENT_ANTHROPIC_API_KEY, or keep one owner.',
};

const ja: typeof en = {
  consoleOnly: 'DISCORD_TOKEN がないため、コンソールだけで動きます。Discord は `banto init` で設定できます。',
  badToken: `Discord がトークンを受け付けませんでした。${PORTAL} でアプリケーションを開き、Bot の Reset Token で作り直して \`banto init\` に渡してください。`,
  unreachable: (reason) =>
    `Discord から応答がありません（${reason}）。ネットワークと DISCORD_API_URL を確かめて、もう一度実行してください。`,
  untold: (reason) => `Discord から情報を得られませんでした（${reason}）。`,
  contentOff: `Message Content がオフのため、ボットは発言を読めません。${PORTAL} でアプリケーションを開き、Bot の Message Content Intent をオンにしてください。`,
  channel: {
    unknown: (id) =>
      `チャンネル ${id} は存在しません。Discord の開発者モードをオンにし、チャンネルを右クリックして ID をコピーしてください。`,
    hidden: (id) =>
      `ボットからチャンネル ${id} が見えません。そのサーバーに招待し（リンクは \`banto init\` が表示します）、「チャンネルの編集」の「権限」で View Channel を許可してください。`,
    'not-text': (id) => `${id} はサーバーのテキストチャンネルではありません。テキストチャンネルを選んでください。`,
  },
  lacks: (names) =>
    `ボットに次の権限がありません: ${names.join('、')}。Discord の「チャンネルの編集」の「権限」で許可してください。`,
  permission: {
    ViewChannel: 'チャンネルを見る (View Channel)',
    SendMessages: 'メッセージを送信 (Send Messages)',
    ReadMessageHistory: 'メッセージ履歴を読む (Read Message History)',
    AddReactions: 'リアクションの追加 (Add Reactions)',
    AttachFiles: 'ファイルを添付 (Attach Files)',
    EmbedLinks: '埋め込みリンク (Embed Links)',
    ManageWebhooks: 'ウェブフックの管理 (Manage Webhooks)',
    CreatePublicThreads: '公開スレッドの作成 (Create Public Threads)',
    SendMessagesInThreads: 'スレッドでメッセージを送信 (Send Messages in Threads)',
  },
  notMember: (id) =>
    `ユーザー ${id} はこのチャンネルのサーバーにいません。開発者モードをオンにし、本人を右クリックしてユーザー ID をコピーしてください。`,
  isBot: (id) => `ユーザー ${id} はボットです。人の ID を指定してください。`,
  sharedSubscription:
    'サブスクリプションは本人専用のため、オーナーが複数のボットには API キーが必要です。AGENT_ANTHROPIC_API_KEY を設定するか、オーナーを 1 人にしてください。',
};

/** What more than one subcommand says about Discord. */
export const discordWords = { en, ja };
