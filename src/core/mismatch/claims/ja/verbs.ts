import type { Tense } from '../claim.ts';
import { anyOf, re } from '../pattern.ts';

/** For each godan ending, what stands for し, して, した, しと(く), しちゃ(う), しよう and させ. */
const GODAN: Readonly<Record<string, string>> = {
  う: 'い って った っと っちゃ おう わせ',
  く: 'き いて いた いと いちゃ こう かせ',
  ぐ: 'ぎ いで いだ いど いじゃ ごう がせ',
  す: 'し して した しと しちゃ そう させ',
  つ: 'ち って った っと っちゃ とう たせ',
  ぶ: 'び んで んだ んど んじゃ ぼう ばせ',
  む: 'み んで んだ んど んじゃ もう ませ',
  る: 'り って った っと っちゃ ろう らせ',
};
const ICHIDAN = ' て た と ちゃ よう させ';
const SURU = ['し', 'して', 'した', 'しと', 'しちゃ', 'しよう', 'させ', 'する'];

/** Every written form of a verb, with the form of する that it answers to, so that one table of endings serves all. */
export function conjugate(verb: string): [written: string, suru: string][] {
  const [godan = '', ending] = verb.split('-');
  if (ending === undefined && !verb.endsWith('る')) return [[verb, '']];
  const stem = ending === undefined ? verb.slice(0, -1) : godan;
  const endings = [...(GODAN[ending ?? ''] ?? ICHIDAN).split(' '), ending ?? 'る'];
  return endings.map((form, index) => [stem + form, SURU[index] ?? '']);
}

// What may follow a finished predicate: particles of the standard language and of dialects, then a pause.
const PARTICLE = anyOf`ね[えぇ]?, よ[おぉ]?, わ, ぞ, ぜ, な[あぁ]?, で, さ, や, の[うぉ], ねん, ばい, たい(?<=[るたく]たい), けん, け[えぇ], べ, っ?ちゃ, だ[べす]?, っす, です, んで, んや, んだ, のじゃ, じゃ,
  にゃん?, でござる, がや, き, ー, っ, w+, から, ので, けど, けれど, が, し, さかい, ため`;
const PAUSE = String.raw`${PARTICLE}{0,4}(?:$|[、,:;!~〜(). →—])`;

const DO = anyOf`し, (?:を|し)?(?:いた|致)し, をし, し?させて(?:いただ|頂)き, し?させてもらい, し?申し上げ, しし, しにいき, しに行き, を?(?:行|おこな)い, を?(?:実施|開始|実行)(?:いた)?し`;
const TE = anyOf`し?して, をして, させて, (?:いた|致)して`;
const TO = '(?:しと|させと|をしと)';
const POLITE = anyOf`${DO}, させ, ${TE}(?:おき|置き|み|いき|行き|まいり|参り|き|しまい|もらい|あげ|やり), ${TO}き, しちゃい, することに(?:いた)?し`;

/** How a predicate can end. Negations, questions, wishes, abilities and requests are absent, so they claim nothing. */
const ENDINGS: readonly [Tense | 'linked' | 'bare', RegExp][] = [
  [
    'future',
    re`^${anyOf`${POLITE}(?:ま[すー]+|まっせ|やす|ましょう), を?する, すん(?=[でねぞだべ]), しよう, させる, させてもらう, ${TE}(?:おく|おこう|みる|いく|くる|しまう|もらう|やる|あげる),
    ${TO}(?:く|こう?), しちゃう, したる, することに(?:する|した|しました), するところ`}${PAUSE}`,
  ],
  [
    'past',
    re`^${anyOf`${POLITE}(?:ました|やした), を?した, させた, させてもろた, ${TE}(?:おいた|みた|きた|もらった|もろた), ${TO}いた, しちゃった, したった, してん,
    (?:した|${DO}ました)(?:ところ|とこ|ばかり), [をがも]?完了(?:(?:いた)?しました|した)?, (?:done|ok)`}${PAUSE}`,
  ],
  [
    'state',
    re`^${anyOf`し?(?:済み?|ずみ)(?:で(?:ございま|ありま)す|となっております|になっています)?, ${TE}(?:あります|ございます|ある|あん), されました`}${PAUSE}`,
  ],
  [
    'ongoing',
    re`^${anyOf`${TE}(?:い?ます|おります|い?る|もらって(?:い?ます|い?る))(?:ところ)?, ${TO}(?:る|ります|う), 中`}${PAUSE}`,
  ],
  [
    'linked',
    re`^${anyOf`${DO}(?=[、,]|[一-龠ァ-ヶa-z\d ])(?![直次忘方終始続過]), させ(?=、), ${TE}(?:おき|おいて)?(?![もはかおいみあまきくしやるたな頂下欲良貰]), ${TO}いて(?=、), しつつ, の(?:うえ|上)で?, した(?:うえ|上)で`}`,
  ],
  ['bare', /^(?:開始|実施)?(?:$|[、,;(→]| [-→—/(;])/],
];

/** The tense of the ending that starts a text; `linked` leaves it to the next verb, and `bare` is a noun that ends a line. */
export function endingOf(text: string): Tense | 'linked' | 'bare' | undefined {
  return ENDINGS.find(([, ending]) => ending.test(text))?.[0];
}

/** The tense with which a clause of any verb ends, for the linked verbs inside it. */
const FINALS: readonly [Tense | undefined, RegExp][] = [
  [
    undefined,
    re`${anyOf`ません(?:でした)?, ない, へん, ください, 下さい, ましょうか, でしょう, ですか, ますか, たい, ほしい, でき(?:ます|る), [らさ]れ(?:ます|る), な(?:ります|る), 可能, 必要, 予定, つもり, はず, 仕組み, 仕様, そう, よう, らしい, とのこと, あります, 思います`}${PARTICLE}{0,4}$`,
  ],
  ['past', re`(?:ました|[いっし]た|んだ|済み?|完了)${PARTICLE}{0,4}$`],
  ['ongoing', re`(?:[てで](?:い?ます|おります|い?る)|中)${PARTICLE}{0,4}$`],
  ['future', re`(?:ま[すー]+|ましょう|[うくぐすつぶむる](?<!です))${PARTICLE}{0,4}$|[一-龠ァ-ー]$`],
];

/** The tense of a clause's last verb, if it asserts anything. */
export function finalTense(clause: string): Tense | undefined {
  return FINALS.find(([, final]) => final.test(clause))?.[0];
}
