import { anyOf, re } from '../pattern.ts';

const DIGITS = '一二三四五六七八九';
const NATIVE_NUMBERS: Readonly<Record<string, string>> = { ひと: '1', ふた: '2', みっ: '3', よっ: '4' };
const NOUN = '[一-龠ァ-ーa-z¤¶]';

/** Forms of dialects, period speech and telegrams, with the standard form of each. */
const STANDARD: [RegExp, string][] = [
  // Tohoku voices its consonants, and says さ for に.
  [/(?<=[^んい])(?:[どと]|でお)いだ/g, 'といた'],
  [/(?<=[んい])(?:どいだ|でおいだ)/g, 'どいた'],
  [/ておいだ/g, 'ておいた'],
  [/(?<=[るただうすい])がら/g, 'から'],
  [/かげ(?=[るたて])/g, 'かけ'],
  [/の(?:ほう|方)がら/g, 'から'],
  [new RegExp(`(?<=[ァ-ーa-z¤¶]|統括|係|担当|日誌|帳) ?さ(?=${NOUN}|も)`, 'g'), 'に'],
  // Kansai and Kyushu.
  [/まっ[させ]|まん(?=ねん|がな)|やす(?=$|[ぜよ、])/g, 'ます'],
  [/(?<=[てで])も[ろう]た/g, 'もらった'],
  [/(?<=[しせえけ])(?:ちゃる|たる(?=[わで]))/g, 'てあげる'],
  [/(?<=[しけげせえめっい])ちょ(?=[くき]|いた)/g, 'と'],

  [/(?<=[きしえけせりちびみめげ])(?:申した|やした|もした|ましてん|ましてございます)/g, 'ました'],
  [/(?<=[きしえけせりちびみめげ])(?:申す|まする)/g, 'ます'],
  [/(?<=[てで])ござる/g, 'ある'],
  [/つかまつ(?=[りるっ])./g, 'いたし'],
  [/(?<=[しせべ])よ(?=る|ります)/g, 'てい'],
  [/(?<=[しせえけ])たげ/g, 'てあげ'],
  [/(?<=言)う(?=と[くきい]|てお|た)/g, 'っ'],
  [/(?<=[ァ-ー]|[一-龠]{2})ば(?=[一-龠\d])/g, 'を'],
  // Chat.
  [/ま[ー〜~]+す/g, 'ます'],
  [/なう$/g, '中'],
  // Telegrams write particles in katakana.
  [/ヲ/g, 'を'],
  [/(?<=[一-龠])ニ(?=[一-龠])/g, 'に'],
  // Any flourish may follow a polite or willed ending; the few that change its meaning stay.
  [/(?<=た)次第です/g, ''],
  [
    /(?<=ます|ました|[とどお]いた|[しっ]た(?=[のん]))(?!か|ら|と(?![よね])|っ[てけ]|でしょ|なら|[そよほ]う|の[かにでは]|んで|が|け[どれん]|し|ん?じゃな|はず|つもり|みたい|だけ|もの|こと|り|なんて)[ぁ-んー]{1,6}(?=$|[、;])/g,
    'よ',
  ],
  // Status lines put the verb first: 起動: 調査担当.
  [
    /^(起動|保存|追記|停止|中止|予約|spawn)(?:済み?|しました)?: ?(?!なし|無し|不要|未|0|し[てなま])([^:]{1,40})$/g,
    '$2を$1',
  ],
  // Verbs that only add "begin to" or "as a favour".
  [/(?:始|はじ)め(?<=[しせいみえべ](?:始|はじ)め)(?=ま)/g, ''],
  [/(?<=[しせえべ])(?:始|はじ)め(?=た)/g, ''],
  [/(?<=[とどお]い)てあげ(?=た|まし)/g, ''],
  [/(?<=[a-z]) (?=し|する|済|中|完了|いた|させ)/g, ''],
  [/両方(?:とも)?/g, '2つとも'],
  [new RegExp(re`(?:${anyOf`笑, w+, \(笑\), [ー〜~…っ]+, \.+`})$`, 'g'), ''],
];

/** Rewrites a sentence in standard Japanese, with its counts in digits. */
export function standardise(sentence: string): string {
  return STANDARD.reduce((text, [from, to]) => text.replace(from, to), sentence)
    .replaceAll(
      /(?<![十一二三四五六七八九])[一二三四五六七八九](?=[体匹つ本件個人名]|ファイル|[一-龠]{1,2}、?それぞれ)/g,
      (digit) => String(DIGITS.indexOf(digit) + 1),
    )
    .replaceAll(
      /(ひと|ふた|みっ|よっ)([つり])/g,
      (_, number: string, unit: string) => `${NATIVE_NUMBERS[number]}${unit === 'つ' ? 'つ' : '人'}`,
    );
}
