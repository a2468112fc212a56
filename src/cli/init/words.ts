import { discordWords, PORTAL } from '../discord-words.ts';

const en = {
  ...discordWords.en,
  usage: `Usage: banto init [options]

Sets up .env in this folder. At a terminal it asks for what the options leave open.

  --token TOKEN        The bot's token (or DISCORD_TOKEN)
  --channel ID|NAME    The main channel (or DISCORD_CHANNEL_ID)
  --owner ID           Who may talk and approve; repeat it for several. Default: the application's owner
  --api-key KEY        An Anthropic API key (or AGENT_ANTHROPIC_API_KEY)
  --oauth-token TOKEN  A token from \`claude setup-token\` (or AGENT_CLAUDE_CODE_OAUTH_TOKEN)
  --wait SECONDS       How long to wait for the bot to join a server
  -y, --yes            Ask nothing

Other users of this machine can see a command's options, so prefer the variables for secrets.
`,
  yes: 'Yes',
  no: 'No',
  empty: 'Type something, or press Ctrl+C to leave.',
  cancelled: 'Cancelled. Nothing was written.',
  unchecked: (what: string, why: string) => `${what} could not be checked. ${why}`,
  token: 'The token',
  application: 'The application',
  channels: 'The list of channels',
  mainChannel: 'The channel',
  permissions: "The bot's permissions",
  owner: (id: string) => `The owner ${id}`,
  keepToken: 'Keep the bot token that is already set?',
  askToken: `The bot's token (${PORTAL}, then Bot, Reset Token)`,
  noToken:
    'There is no bot token. Give --token or DISCORD_TOKEN, or run this at a terminal. To do without Discord, see docs/setup.md.',
  garbled: 'That holds a space or a character that no token or key has. Copy it again.',
  accepted: (name: string) => `Discord accepts the token. The bot is ${name}.`,
  invite: (link: string) => `Add the bot to your server with this link:\n${link}`,
  waiting: 'Waiting for the bot to join a server. Ctrl+C leaves.',
  notJoined:
    'The bot is in no server with a text channel yet. Open the invite link and run this again, or add --wait 300.',
  askChannel: 'Which is the main channel?',
  askChannelId: 'The id of the main channel',
  noChannel: 'The bot sees no text channel of that name.',
  severalChannels: 'Several channels have that name.',
  whichChannel: 'Say which is the main channel, with --channel and its id:',
  chosen: (name: string, id: string) => `The main channel is #${name} (${id}).`,
  team: (names: string[]) => `The application belongs to a team: ${names.join(', ')}.`,
  confirmOwner: (who: string) => `Only owners may talk and approve. Is that ${who}?`,
  askOwners: "The owners' user ids, separated by commas",
  noOwner: 'The owner could not be found. Give your user id with --owner.',
  notIds: 'A Discord id is digits only. Turn on Developer Mode in Discord, then right-click and choose Copy ID.',
  owners: (names: string[]) => `Who may talk and approve: ${names.join(', ')}.`,
  askCredential: 'How do agents pay for the model?',
  apiKey: 'An Anthropic API key',
  subscription: 'My Claude subscription',
  keepCredential: 'Keep what is set',
  later: 'Decide later',
  askKey: 'The API key',
  askSubscription: 'Run `claude setup-token` in another terminal, and paste its token',
  swapped: 'An API key starts with sk-ant-api, and a subscription token with sk-ant-oat. This is the other kind.',
  keyWins:
    'An API key is set too, and is the one that is used and billed. Remove it from .env to use the subscription.',
  noCredential: "Agents can't answer until there is a model credential. Run `banto init` again when you have one.",
  tangled:
    '.env was left as it is: the new values would not have read back as given. Look in it for an unclosed quote.',
  unwritable: (file: string, cause: string) =>
    `${file} could not be written (${cause}), and is as it was. Check the folder's permissions and free space.`,
  overruled: (keys: string[]) => `Your shell sets ${keys.join(', ')} differently, and wins over .env. Unset that.`,
  saved: (file: string) => `Saved ${file}, which only you can read. Next: \`banto doctor\`, then \`banto start\`.`,
};

export type Words = typeof en;

const ja: Words = {
  ...discordWords.ja,
  usage: `使い方: banto init [オプション]

このフォルダの .env を用意します。端末では、オプションにない項目を質問します。

  --token TOKEN        ボットのトークン（または DISCORD_TOKEN）
  --channel ID|NAME    メインチャンネル（または DISCORD_CHANNEL_ID）
  --owner ID           会話と承認ができる人。複数回指定できます。既定はアプリケーションの所有者
  --api-key KEY        Anthropic の API キー（または AGENT_ANTHROPIC_API_KEY）
  --oauth-token TOKEN  \`claude setup-token\` のトークン（または AGENT_CLAUDE_CODE_OAUTH_TOKEN）
  --wait SECONDS       ボットがサーバーに参加するのを待つ秒数
  -y, --yes            質問しない

オプションは同じマシンの他のユーザーから見えます。秘密の値には環境変数をおすすめします。
`,
  yes: 'はい',
  no: 'いいえ',
  empty: '入力してください。Ctrl+C で中止します。',
  cancelled: '中止しました。何も書き込んでいません。',
  unchecked: (what, why) => `${what}を確認できませんでした。${why}`,
  token: 'トークン',
  application: 'アプリケーション',
  channels: 'チャンネルの一覧',
  mainChannel: 'チャンネル',
  permissions: 'ボットの権限',
  owner: (id) => `オーナー ${id} `,
  keepToken: '設定済みのボットのトークンを使いますか？',
  askToken: `ボットのトークン（${PORTAL} の Bot、Reset Token）`,
  noToken:
    'ボットのトークンがありません。--token か DISCORD_TOKEN で渡すか、端末で実行してください。Discord なしで使う方法は docs/setup.md にあります。',
  garbled: 'トークンやキーにないはずの空白や文字が含まれています。コピーし直してください。',
  accepted: (name) => `トークンを確認しました。ボットは ${name} です。`,
  invite: (link) => `このリンクからボットをサーバーに追加してください:\n${link}`,
  waiting: 'ボットがサーバーに参加するのを待っています。Ctrl+C で中止します。',
  notJoined:
    'ボットはまだテキストチャンネルのあるサーバーにいません。招待リンクを開いてから再実行するか、--wait 300 を付けてください。',
  askChannel: 'メインチャンネルを選んでください',
  askChannelId: 'メインチャンネルの ID',
  noChannel: 'その名前のテキストチャンネルは、ボットから見えません。',
  severalChannels: 'その名前のチャンネルは複数あります。',
  whichChannel: 'メインチャンネルの ID を --channel で指定してください:',
  chosen: (name, id) => `メインチャンネルは #${name}（${id}）です。`,
  team: (names) => `アプリケーションはチームの所有です: ${names.join('、')}`,
  confirmOwner: (who) => `会話と承認ができるのはオーナーだけです。オーナーは ${who} でよいですか？`,
  askOwners: 'オーナーのユーザー ID（複数ならカンマ区切り）',
  noOwner: 'オーナーが分かりませんでした。--owner で自分のユーザー ID を指定してください。',
  notIds: 'Discord の ID は数字だけです。開発者モードをオンにし、右クリックして ID をコピーしてください。',
  owners: (names) => `会話と承認ができる人: ${names.join('、')}`,
  askCredential: 'モデルの利用に何を使いますか？',
  apiKey: 'Anthropic の API キー',
  subscription: '自分の Claude サブスクリプション',
  keepCredential: '今の設定のまま',
  later: 'あとで決める',
  askKey: 'API キー',
  askSubscription: '別の端末で `claude setup-token` を実行し、トークンを貼り付けてください',
  swapped: 'API キーは sk-ant-api、サブスクリプションのトークンは sk-ant-oat で始まります。種類が逆です。',
  keyWins:
    'API キーも設定されており、そちらが使われて課金されます。サブスクリプションを使うには .env から消してください。',
  noCredential:
    'モデルの認証情報がないとエージェントは答えられません。用意できたら `banto init` を再実行してください。',
  tangled: '新しい値を正しく読み戻せないため、.env は変更していません。閉じていない引用符がないか確かめてください。',
  unwritable: (file, cause) =>
    `${file} に書き込めませんでした（${cause}）。内容は元のままです。フォルダの権限と空き容量を確かめてください。`,
  overruled: (keys) => `シェルの ${keys.join('、')} が別の値で、.env より優先されます。unset してください。`,
  saved: (file) => `${file} を本人だけが読める形で保存しました。次は \`banto doctor\`、続いて \`banto start\` です。`,
};

/** What `banto init` says. */
export const initWords = { en, ja };
