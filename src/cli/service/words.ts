const systemd = (name: string) => `  systemctl --user daemon-reload\n  systemctl --user enable --now ${name}`;
const LINGER = '  loginctl enable-linger "$USER"';
const journal = (name: string) => `  journalctl --user -u ${name} -f`;
const launchd = (name: string) => `  launchctl bootstrap gui/$(id -u) ~/Library/LaunchAgents/${name}.plist`;
const tail = (name: string) => `  tail -f ~/Library/Logs/${name}.log`;

const en = {
  usage: `Usage: banto service install [--worker LABEL] [--for systemd|launchd] [--print]

Writes a systemd user unit or a launchd agent that runs Banto in this folder. It starts nothing.

  --worker LABEL  Run \`banto worker\` with this label, and not the bot
  --for NAME      The service manager. Default: launchd on macOS, otherwise systemd
  --print         Print the file, and write nothing
`,
  unfit: (text: string) => `${text} holds a control character, which a service file can't. Rename or remove it.`,
  unwritable: (file: string, cause: string) =>
    `${file} could not be written (${cause}). Check its folder's permissions.`,
  wrote: (file: string) => `Wrote ${file}`,
  noEnv: 'This folder has no .env yet. Run `banto init` before you start the service.',
  noWorkerEnv: 'This folder has no .env yet. Write one before you start the service: see docs/workers.md.',
  unsaved: (keys: string[]) =>
    `The service will not get these from your shell, so put them in .env: ${keys.join(', ')}`,
  systemd: (name: string) =>
    `Nothing has been started. Stop any Banto that runs in this folder, then:\n${systemd(name)}\nTo keep it running after you log out, and start it at boot:\n${LINGER}\nTo follow its log:\n${journal(name)}`,
  launchd: (name: string) =>
    `It starts at your next login, and runs while you are logged in. To start it now, stop any Banto that runs in this folder, then:\n${launchd(name)}\nTo follow its log:\n${tail(name)}`,
};

export type Words = typeof en;

const ja: Words = {
  usage: `使い方: banto service install [--worker LABEL] [--for systemd|launchd] [--print]

このフォルダで Banto を動かす systemd のユーザーユニット、または launchd のエージェントを書き出します。起動はしません。

  --worker LABEL  ボットではなく、このラベルの \`banto worker\` を動かす
  --for NAME      サービスマネージャー。既定は macOS なら launchd、それ以外は systemd
  --print         書き込まずに内容を表示する
`,
  unfit: (text) => `${text} には、サービスのファイルに書けない制御文字があります。名前を変えるか取り除いてください。`,
  unwritable: (file, cause) => `${file} に書き込めませんでした（${cause}）。フォルダの権限を確かめてください。`,
  wrote: (file) => `書き出しました: ${file}`,
  noEnv: 'このフォルダにはまだ .env がありません。サービスを起動する前に `banto init` を実行してください。',
  noWorkerEnv: 'このフォルダにはまだ .env がありません。サービスを起動する前に用意してください（docs/workers.md）。',
  unsaved: (keys) => `シェルの次の変数はサービスに渡りません。.env に書いてください: ${keys.join('、')}`,
  systemd: (name) =>
    `まだ起動していません。このフォルダで動いている Banto を止めてから、次を実行します:\n${systemd(name)}\nログアウト後も動かし続け、マシンの起動時にも立ち上げるには:\n${LINGER}\nログを見るには:\n${journal(name)}`,
  launchd: (name) =>
    `次のログインから、ログイン中は動き続けます。今すぐ起動するには、このフォルダで動いている Banto を止めてから:\n${launchd(name)}\nログを見るには:\n${tail(name)}`,
};

/** What `banto service` says. */
export const serviceWords = { en, ja };
