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
const PARTICLE = anyOf`ね[えぇ]?, よ[おぉ]?, わ, ぞ, ぜ, な[あぁ]?, で, さ, や, の[うぉ], ねん, ばい,
  たい(?<=[るたく]たい), けん, け[えぇ], べ, っ?ちゃ, だ[べす]?, っす, です, んで, んや, んだ, (?<=た)の(?:じゃ|よ),
  にゃん?, ど, ぞい, わい, よん, さあ, べさ, だに, とよ, でござる, がや, き, ー, っ, w+, から, ので, けど, けれど, が,
  し, さかい, ため`;
/** The particles that may close a clause. */
export const PARTICLES = `${PARTICLE}{0,4}`;
// なんて or と after the pause makes a quotation of it.
const PAUSE = String.raw`${PARTICLES}(?:$|[、,:;!~〜(). →—](?!なんて|と[はいの言]|って))`;

const DO = anyOf`し, (?:を|し)?(?:いた|致)し, をし, し?させて(?:いただ|頂)き, し?させてもらい, し?申し上げ,  しにいき,
  しに行き, を?(?:行|おこな)い, を?(?:実施|開始|実行)(?:いた)?し`;
const TE = anyOf`し?して, をして, させて, (?:いた|致)して`;
const TO = '(?:しと|させと|をしと)';
const POLITE = anyOf`${DO}, させ, ${TE}(?:おき|置き|み|いき|行き|まいり|参り|き|しまい|もらい|あげ|やり), ${TO}き,
  しちゃい, (?:する|させる|してもらう)ことに(?:いた)?し`;

/** A tense; or `linked`, which leaves it to the next verb; or `bare`, for a noun that ends a line. */
export type Ending = Tense | 'linked' | 'bare';

/** How a predicate can end. Negations, questions, wishes, abilities and requests are absent, so they claim nothing. */
const ENDINGS: readonly [Ending, RegExp][] = [
  [
    'future',
    re`^${anyOf`${POLITE}(?:ま[すー]+|ましょう), を?する, すん(?=[でねぞだべ]), しよう, させよう, させる, させてもらう,
      ${TE}(?:おく|おこう|みる|いく|くる|しまう|もらう|やる|あげる), ${TO}(?:く|こう?), しちゃう,
      することに(?:する|した|しました), するところ`}${PAUSE}`,
  ],
  [
    'past',
    re`^${anyOf`${POLITE}ました, を?した, させた, ${TE}(?:おいた|みた|きた|もらった), ${TO}いた, しちゃった, したった,
      してん, (?:した|${DO}ました)(?:ところ|とこ|ばかり), [をがも]?完了(?:(?:いた)?しました|した)?,
      (?:done|ok)`}${PAUSE}`,
  ],
  [
    'state',
    re`^${anyOf`し?(?:済み?|ずみ)(?:で(?:ございま|ありま)す|となっております|になっています)?,
      ${TE}(?:あります|ございます|ある|あん), されました`}${PAUSE}`,
  ],
  [
    'ongoing',
    re`^${anyOf`${TE}(?:もらって)?(?:い?ます|おります|い?る)(?:ところ)?, ${TO}(?:る|ります|う), 中`}${PAUSE}`,
  ],
  [
    'linked',
    re`^${anyOf`${DO}(?=[、,]|[一-龠ァ-ヶa-z\d ])(?![直次忘方終始続過]), させ(?=、),
      ${TE}(?:おき|おいて)?(?![もはかおいみあまきくしやるたな頂下欲良貰]), ${TO}いて(?=、), しつつ, の(?:うえ|上)で?,
      した(?:うえ|上)で`}`,
  ],
  ['bare', /^(?:開始|実施)?(?:$|[、,;(→]| [-→—/(;])/],
];

/** The ending of a verb, from the form of する that it answers to and the text after it. */
export function endingOf(suru: string, after: string): Ending | undefined {
  // 切り抜き and 書き置き are compounds; only a noun's し links to the next word without a comma.
  if (suru === 'し' && /^[^ぁ-ん、,致申中済]/.test(after)) return undefined;
  // In お渡ししました it is the humble する that inflects.
  const text = (suru === 'し' && /^(?:し|する|中)/.test(after) ? '' : suru) + after.slice(0, 40);
  return ENDINGS.find(([, ending]) => ending.test(text))?.[0];
}

/** The tense with which a clause of any verb ends, for the linked verbs inside it. */
const FINALS: readonly [Tense | undefined, RegExp][] = [
  [
    undefined,
    re`${anyOf`ません(?:でした)?, ない, へん, ください, 下さい, ましょうか, でしょう, ですか, ますか, たい, ほしい,
      でき(?:ます|る), [らさ]れ(?:ます|る), な(?:ります|る), 可能, 必要, 予定, つもり, はず, 仕組み, 仕様, そう, よう,
      らしい, とのこと, あります, 思います`}${PARTICLES}$`,
  ],
  ['past', re`(?:た|[一-龠]んだ|[一-龠]いだ|済み?|完了)${PARTICLES}$`],
  ['ongoing', re`(?:[てで](?:い?ます|おります|い?る)|中)${PARTICLES}$`],
  ['future', re`(?:ま[すー]+|ましょう|[うくぐすつぶむる](?<!です))${PARTICLES}$|[^ぁ-ん]$`],
];

/** The tense of a clause's last verb, if it asserts anything. */
export function finalTense(clause: string): Tense | undefined {
  const end = clause.replace(/ ?\([^)]*\)$|:$/, '').slice(-20);
  return FINALS.find(([, final]) => final.test(end))?.[0];
}
