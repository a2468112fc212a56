import type { Config } from '../config.ts';
import { asTyped } from '../config/checkout.ts';
import { DEFAULT_PORT } from '../web/server.ts';
import type { Banto } from './assemble.ts';
import { discordWords } from './discord-words.ts';

const en = {
  console: 'Console:',
  yours: 'Whoever has this link is an owner. Keep it to yourself.',
  moved: (port: number) => `Port ${DEFAULT_PORT} is taken, so this is on ${port}. BANTO_PORT chooses one.`,
  noCredentials: (keys: string[]) =>
    `There are no model credentials, so agents cannot answer yet. Set ${keys.map((key) => `\`${key}\``).join(' or ')} in \`.env\`, and restart Banto.`,
  noCli: (detail: string) => `${detail} Then restart Banto.`,
  demo: 'To see Banto at work with no account, run `banto demo`.',
};

const ja: typeof en = {
  console: 'コンソール：',
  yours: 'このリンクを開いた人はオーナーとして操作できます。他の人には渡さないでください。',
  moved: (port) => `ポート ${DEFAULT_PORT} は使用中のため、${port} を使います。BANTO_PORT で指定できます。`,
  noCredentials: (keys) =>
    `モデルの認証情報がないため、エージェントはまだ応答できません。\`.env\` に ${keys.map((key) => `\`${key}\``).join(' か ')} を設定して、Banto を再起動してください。`,
  noCli: (detail) => `エージェントの CLI が見つかりません。導入してから Banto を再起動してください。${detail}`,
  demo: 'アカウントなしで試すには `banto demo` を実行してください。',
};

/** What is said at the start, by language. */
export const startWords = { en, ja };

/** What a person reads in the terminal once Banto is up. */
export function greeting({ lang, discord, web, folder }: Config, { link, port, notes }: Banto): string {
  const words = startWords[lang];
  const paragraphs = [
    `  ${words.console} ${link}\n  ${words.yours}`,
    web.port === undefined && port !== DEFAULT_PORT && words.moved(port),
    !discord && discordWords[lang].consoleOnly,
    ...notes,
  ];
  return `\n${asTyped(paragraphs.filter(Boolean).join('\n\n'), folder)}\n\n`;
}
