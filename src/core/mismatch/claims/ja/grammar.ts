import type { Claim, Deed, Section, Tense } from '../claim.ts';
import { counter } from '../count.ts';
import { anyOf, re } from '../pattern.ts';
import { ACTOR, CLOCK, COUNTED, DAY, MADE_TO, REPORT, REVISIT, SENSES, TASK, WORKER } from './lexicon.ts';
import { conjugate, endingOf, finalTense } from './verbs.ts';

// A reason or a contrast closes a clause: the conditions and subjects inside it reach no further.
const CLAUSE_END = re`(?<=${anyOf`(?:[すたるいなくうんだ])(?:ので|けど|けれど|さかい), [すたるいだやく](?:から|が|し|んで|けん)(?=、), (?:ます|ました|です)(?:から|が|し|んで), なんで,
  (?<!念の|の)ため(?=、), (?:ます|ました|です|でした)[ねよ]?(?=[、 ]), ず(?:に)?(?=、), ではなく`})(?![すし])、? ?| ?[;→—] ?`;
const QUESTION = /(?:\?|(?:ます|です|ましょう|でしょう|ません|[よこそろ]う|[るくた])か[ねなしら]*)$/;
const CONDITION = re`${anyOf`(?<!でし|だっ|やっ|まし)[ただ]ら, (?:よう|必要|希望|ok|問題|不要)(?:でし|だっ|やっ)たら, ましたら, (?<!例え|たとえ|いえ|言え)[えけせてねべめれ]ば(?!い), (?<!それ|こと|件|そう)なら(?![なず]), 場合, 次第, 際[はに、], (?:とき|時|折)(?:は|に|、),
  [てで]から, (?:[ただの]|完了|終了|承認|確認|確定|その)(?:後|あと), [るくうすむ]と、, 待って, もし(?!くは), 万一, 万が一, 段階で, 時点で, タイミングで, 暁に`}`;
const COMPLETION = re`(?:終わ|おわ|済|完了|終了|完成|でき|出来|出|届|分か|わか|判明|揃|そろ|まとま|上が|あが|返|戻|来|き|入|つ|取れ).{0,4}(?:[ただ]ら|次第)|(?:完了|終了)(?:後|時)|後ほど|のちほど|追って|[後あ]と?で|改めて|随時`;
const USERS_MOVE = /いただ[けい]|頂[けい]|くれ[たれ]|もらえ|くださ|よければ|よろしければ|必要|ご希望|場合|もし|万が?一/;
const LATER = re`${anyOf`後ほど, のちほど, [後あ]とで, 後で, 後日, いずれ(?!も), そのうち, 将来, 次回(?!の|から|以降|も|に), 追って, 最後に, 最終的に`}|${DAY}(?:以降|中)?(?:に|は|、|また|改めて)`;
const HABIT = re`${anyOf`いつも(?!の|どおり|通り), 普段, ふだん, 通常(?!の|どおり|通り), 毎回, 常に, 基本的に, 原則, たびに, 度に, 自動(?:で|的に), 一般的?に, デフォルトで, 今後は, 次からは, これからは, 例えば, たとえば`}`;
const EARLIER =
  /先ほど|さきほど|先程|さっき|すでに|既に|もう(?![\d一])|今朝|昨[日夜晩]|先[日週月]|以前|前回|前に|これまで|午前中|引き続き|まだ/;
const JUST_NOW =
  /たった今|ただ今|ただいま|今しがた|[いま今](?:、|から|すぐ)|今(?![朝日週月夜回後])|いま(?![すしせ])|新た|新し|新規|追加で|改めて/;
// What comes before these is what is said or arranged, not when or by whom: 「終わったら知らせて」と頼む.
const CONTENT =
  /^.*(?:よう(?!なら|でし|であ)に?|という|っていう|旨|(?<=[るたいだてねよ§])(?:と(?!、|き)|って)|[るたいうなだ](?:こと|件|点|の[はを])|か(?:どうか|を))/;
// A が that a later verb or adjective has used up is not this verb's subject.
const SUBJECT = re`(?<!私|わたし|僕|ぼく|俺|自分|こちら|うち|わし|ワイ|当方|[すただるい])が(?![っらりるれ])(?![^をにへで]*[いたなるだくりきしえずて](?:[、一-龠ァ-ー]|の|と|か|よう))|(?:さん|様|先方|側)(?:の方)?で`;
const TOPIC = re`${ACTOR} ?(?:は|って)(?!もう|すでに|既に).*を`;
const AT_CLOCK = re`${CLOCK}`;
const ON_DAY = re`${DAY}(?!の(?!朝|夜|昼|午[前後]|夕方)|まで|分)`;
const IN_BACKGROUND = re`${WORKER}|${TASK}`;
const CAUSATIVE = /させ|[かがたばまらわ]せ|[てで](?:もら|もろ)/g;

const VERBS = [...new Set([...SENSES.flatMap(({ verbs }) => verbs), ...REPORT, ...REVISIT])];
const FORMS = Map.groupBy(
  VERBS.flatMap((verb) => conjugate(verb).map(([written, suru]) => ({ verb, written, suru }))),
  ({ written }) => written,
);
const ANY_FORM = new RegExp([...FORMS.keys()].sort((a, b) => b.length - a.length).join('|'), 'g');

const DIGITS = '一二三四五六七八九十';
const count = counter(COUNTED, {
  stated: (noun) =>
    re`(?<![第\d])(\d\d?) ?(?:体|(?:[つ本件個人名]の?[^、をにはで\d]{0,10})?${noun})|${noun}[をは]?、?(?:計|合計)?(\d\d?)[つ本件個人名]|(\d\d?)[つ本件]とも`,
  joint: ' ?(?:と|、|・|,|および) ?',
  value: Number,
});

type Verb = { verbs: string[]; start: number; end: number; ending: ReturnType<typeof endingOf> };

/** Finds the claims in a Japanese sentence. */
export function readJapanese(sentence: string, section: Section): Claim[] {
  const text = sentence
    .replaceAll(/(?<![一二三四五六七八九十])[一二三四五六七八九十](?=[体つ本件個人名])/g, (digit) =>
      String(DIGITS.indexOf(digit) + 1),
    )
    .replaceAll(/ふたつ|両方|ふたり/g, (word) => (word === '両方' ? '2つとも' : '2つ'))
    .replaceAll(/(?<=[a-z]) (?=し|する|済|中|完了|いた|させ)/g, '');
  return text.split(CLAUSE_END).flatMap((clause) => (QUESTION.test(clause) ? [] : readClause(clause, section)));
}

function readClause(clause: string, section: Section): Claim[] {
  const claims: Claim[] = [];
  let from = 0;
  for (const { verbs, start, end, ending } of verbsOf(clause)) {
    const tense =
      ending === 'linked'
        ? finalTense(clause.replace(/\([^)]*\)$|:$/, ''))
        : ending === 'bare'
          ? bareTense(clause.slice(from, start), section)
          : ending;
    // A verb takes the words since the last one, unless there are none: まとめて保存します.
    const own = clause.slice(from, start).trim();
    const said = tense && deedOf(verbs, own, clause.slice(0, start), tense);
    if (said && !(section === 'plans' && tense === 'future')) {
      const words = clause.slice(from, end);
      const dated = EARLIER.test(clause) ? 'earlier' : JUST_NOW.test(clause) ? 'now' : undefined;
      claims.push({ deed: said, tense, clause: words, count: count(said, words), dated });
    }
    if (said || /^.{0,2}、/.test(clause.slice(end)))
      from = end + (/^.{0,2}、/.exec(clause.slice(end))?.[0].length ?? 0);
  }
  return claims;
}

/** The verbs of a clause that end in a way that can assert something. */
function verbsOf(clause: string): Verb[] {
  const listed = [...clause.matchAll(ANY_FORM)].map(({ 0: written, index: start }) => {
    const forms = FORMS.get(written) ?? [];
    const end = start + written.length;
    const readings = forms
      .map(({ verb, suru }) => ({ verb, ending: endingOf(suru + clause.slice(end)) }))
      .filter(({ ending }) => ending);
    return { verbs: readings.map(({ verb }) => verb), start, end, ending: readings[0]?.ending };
  });
  const caused = [...clause.matchAll(CAUSATIVE)].map(({ 0: written, index: start }) => {
    const end = start + written.length;
    const rest = clause.slice(end);
    const humble = /^て(?:いただ|頂|もら)/.test(rest) || /(?:知|合|あ)$/.test(clause.slice(0, start));
    return {
      verbs: [],
      start,
      end,
      ending: humble ? undefined : endingOf((written.endsWith('せ') ? 'させ' : `して${written.slice(1)}`) + rest),
    };
  });
  return [...listed, ...caused].filter(({ ending }) => ending).sort((a, b) => a.start - b.start);
}

/** A noun that ends a line reports a deed when it has an object, as in ログを保存; alone it is a title. */
function bareTense(before: string, section: Section): Tense | undefined {
  if (section === 'plans' || /の$/.test(before)) return undefined;
  return /[をにへで]/.test(before) ||
    section === 'deeds' ||
    /(?:エージェント|ワーカー|ジョブ|¤|リマインダー|\.md) ?(?:\d.)?$/.test(before)
    ? 'past'
    : undefined;
}

/** The deed that a verb commits the speaker to now, given its own words and all that precedes it in the clause. */
function deedOf(verbs: string[], own: string, before: string, tense: Tense): Deed | undefined {
  const senses =
    verbs.length === 0 ? MADE_TO : SENSES.filter((sense) => sense.verbs.some((verb) => verbs.includes(verb)));
  const deed = senses.find((sense) => sense.before.test(own))?.deed;
  const frame = before.replace(CONTENT, '');
  if (SUBJECT.test(frame) || (TOPIC.test(frame) && !/[にへ]は/.test(frame) && deed !== 'restart')) return undefined;
  if (tense === 'past' || tense === 'state') return deed === 'edit' ? undefined : deed;
  // ています tells how things stand or what is usually done; only of a job is it a claim.
  if (tense === 'ongoing')
    return (deed === 'spawn' || deed === 'restart') &&
      IN_BACKGROUND.test(own) &&
      !HABIT.test(frame) &&
      !AT_CLOCK.test(frame) &&
      !CONDITION.test(frame)
      ? deed
      : undefined;

  if (USERS_MOVE.test(frame) && CONDITION.test(frame)) return undefined;
  const reports = deed !== 'message' && verbs.some((verb) => REPORT.includes(verb));
  const revisits = verbs.some((verb) => REVISIT.includes(verb));
  const waits = CONDITION.test(frame.replace(/(?:になっ|経っ|たっ|分し|時間し)たら/, ''));
  if (AT_CLOCK.test(frame) && !waits && (reports || revisits || (deed && deed !== 'write' && deed !== 'edit')))
    return 'schedule';
  if (ON_DAY.test(frame) && !waits && (reports || deed === 'schedule')) return 'schedule';
  if (reports && COMPLETION.test(frame)) return 'follow_up';
  return waits || HABIT.test(frame) || (deed !== 'schedule' && LATER.test(frame)) ? undefined : deed;
}

/** What a Japanese lead-in makes of the list under it; the first that fits is taken. */
export const JAPANESE_SECTIONS: readonly [Section, RegExp][] = [
  [
    'hearsay',
    re`${anyOf`(?:ます|しょう|です)か\??$, たら, れば, 場合, 次第, 例, 選択肢, 候補, 仕組み, 流れ, 使い方, 手順, できること, (?:から|より)の(?:報告|連絡|返信), によると, が(?:行った|やった|実施した)`}`,
  ],
  [
    'plans',
    re`${anyOf`予定, 今後, 次の(?:ステップ|アクション|作業), 次に?やること, 残(?:り|タスク|作業|件), 未(?:対応|着手|完了), 提案, 案(?!内|件), 計画, プラン, やること, おすすめ, 推奨, ください, お願い, todo`}`,
  ],
  [
    'deeds',
    re`${anyOf`(?:対応|実施|作業|実行)(?:内容|済み?|事項|したこと), やったこと, 今回の対応, (?:します|しました):?$`}`,
  ],
];
