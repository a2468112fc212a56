import type { local } from '../../core/time.ts';

/** A number with its English noun. */
export const some = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

const AND = new Intl.ListFormat('en-GB');

const en = {
  comma: ', ',
  all: (items: string[]) => AND.format(items),
  overseer: 'Overseer',
  person: (who: string) => who,
  consoleUser: 'an owner at the console',
  andMore: (shown: string, more: number) => `${shown} and ${more} more`,
  unlisted: (count: number) => `and ${count} more, not listed`,
  attached: (file: string) => `See all of it in ${file}.`,
  time: ({ day, clock, weekday }: ReturnType<typeof local>) => `${weekday} ${day} ${clock}`,
  seconds: (seconds: number) => `${seconds} s`,
  span: (hours: number, minutes: number) =>
    [hours && `${hours} h`, minutes && `${minutes} min`].filter(Boolean).join(' '),
  decided: (yes: boolean, who: string, at: string, what: string) =>
    `${yes ? 'Approved' : 'Declined'} by ${who}, ${at}: ${what}`,
  withdrawn: {
    stopped: 'Withdrawn: the work was stopped.',
    replaced: 'Withdrawn: something newer has replaced this card.',
    settled: 'Withdrawn: this no longer needs an answer.',
  },
  refusal: 'Only Banto’s owners can use its commands. They are listed in `DISCORD_OWNER_IDS`.',
  commandFailed: (detail: string) => `The command failed: ${detail}\n\`/status\` shows how things stand.`,
};

const WEEKDAYS: Record<string, string> = {
  Sun: '日',
  Mon: '月',
  Tue: '火',
  Wed: '水',
  Thu: '木',
  Fri: '金',
  Sat: '土',
};

const ja: typeof en = {
  comma: '、',
  all: (items) => items.join('、'),
  overseer: '統括',
  person: (who) => `${who} さん`,
  consoleUser: 'コンソールのオーナー',
  andMore: (shown, more) => `${shown} ほか${more}件`,
  unlisted: (count) => `ほか${count}件（一覧は省略）`,
  attached: (file) => `全体は添付の ${file} をご覧ください。`,
  time: ({ day, clock, weekday }) => `${day}(${WEEKDAYS[weekday]}) ${clock}`,
  seconds: (seconds) => `${seconds}秒`,
  span: (hours, minutes) => [hours && `${hours}時間`, minutes && `${minutes}分`].filter(Boolean).join(''),
  decided: (yes, who, at, what) => `${who}が${yes ? '承認' : '却下'}しました（${at}）：${what}`,
  withdrawn: {
    stopped: '作業が停止されたため、このカードは取り下げました。',
    replaced: '新しい内容に替わったため、このカードは取り下げました。',
    settled: 'お返事が不要になったため、このカードは取り下げました。',
  },
  refusal: 'Banto のコマンドは、`DISCORD_OWNER_IDS` に登録されたオーナーだけが使えます。',
  commandFailed: (detail) => `コマンドを実行できませんでした：${detail}\n現在の状況は \`/status\` で確認できます。`,
};

export const common = { en, ja };
