import { AGENT, type Claim, type Deed, type Section, type Tense } from '../claim.ts';
import { counter } from '../count.ts';
import { anyOf, PATH, re } from '../pattern.ts';
import { CLOCK, COUNTED, DAY, PEER, TASK, WORKER } from './nouns.ts';
import { predicates, type Predicate } from './predicates.ts';
import { ACTOR, REPORT, REVISIT, SETS_OFF } from './senses.ts';
import { standardise } from './standard.ts';
import { finalTense } from './verbs.ts';

// A reason or a contrast closes a clause: the conditions and subjects inside it reach no further.
const CLAUSE_END = re`(?<=${anyOf`[すたるいなくうんだ](?:ので|けど|けれど|さかい), [すたるいだやく](?:から|が|し|んで|けん)(?=、), (?:ます|ました|です)(?:から|が|し|んで),
  (?:[しいっけせめ]た|[といお]く|[てけ]る)(?:から|けん|んで), なんで, (?<!の)ため(?=、), (?:ます|ました|です|でした)[ねよ]?(?=[、 ]), (?<!ま)ずに?(?=、), ではなく`})(?![すしねなよも]|、? ?(?:と[いはの言]|って))、? ?| ?[;—] ?|…+|\.{3,}`;
const QUESTION = /(?:\?|(?:ます|です|ましょう|でしょう|ません|[よこそろ]う|[るくた])か(?:ね|な|しら|い)?)$/;
const CONDITION = re`${anyOf`(?<!でし|だっ|やっ|そし|ほし)[ただ]ら, (?:よう|必要|希望|ok|問題|不要)(?:でし|だっ|やっ)たら, (?<!例え|たとえ|いえ|言え)[えけせてねべめれ]ば(?!い),
  (?<!それ|こと|件|そう|ほん)なら(?![なず]), 場合(?!の), 次第, 際[はに、], (?:とき|(?<![\d一二三四五六七八九十同])時|折)[はに、], [てで]から, (?:[ただ]|完了|終了|承認|確認|確定|通過|到着|受領|その)の?(?:後|あと),
  [るくうすむ]と(?![ぁ-ん思言伝連報]), 待って, その(?:とき|時), もし(?!くは), 万が?一, 段階で, 時点で, タイミングで, 暁に`}`;
const CLOCK_CONDITION = /(?:[時半分日朝方]になっ|になりまし|経っ|たっ|分し|時間し|らいし|ほどし)たら/;
const COMPLETION = re`${anyOf`終わ, おわ, 済, 完了, 終了, 完成, でき, 出, 届, [分わ]か, 判明, 揃, そろ, まとま, 上が, あが, 返, 戻, 来, 入, 取れ`}.{0,4}(?:[ただ]ら|次第)
  |(?:完了|終了)[後時]|後ほど|のちほど|追って|(?:後|あと)で|随時`;
const USERS_MOVE = /いただ[けい]|頂[けい]|くれ[たれ]|もらえ|くださ|よければ|よろしければ|必要|ご希望|場合|もし|万が?一/;
const LATER = re`${anyOf`後ほど, のちほど, あとで, 後で, 後日, いずれ(?!も), そのうち, 将来, 次回(?!の|から|以降|も|に), 追って, 最終的に`}|${DAY}(?:以降|中)?(?:に|は|、|また|改めて)`;
const HABIT = re`${anyOf`いつも(?!の|どおり|通り), 普段, ふだん, 通常(?!の|どおり|通り), 毎回, 常に, 基本的に, 原則, たびに, 度に, 自動(?:で|的に), 勝手に, 一般的?に, デフォルトで,
  今後は, 次からは, これからは, 例えば, たとえば, (?:法|仕様|仕組み|ルール|方式|規則|設計)(?:では|上)`}`;
const LEFT_AS_IS = /このまま|そのまま|引き続き/;
// What comes before these is what is said or arranged, not when or by whom: 終わったら知らせるよう頼む.
const CONTENT =
  /^.*(?:よう(?!なら|でし|であ)|という|っていう|旨|[たいだてねよ§]と(?!、|き)|[るたいだてねよ§]って|[るたいうなだ](?:こと|ごど|件|点|の[はを、])|か(?:どうか|を)|[るぶく]$)/;
const QUOTED = /§(?:と|って)/;
// A が that a later verb or adjective has used up is not this verb's subject.
const SUBJECT = re`(?<!私|わたし|わたくし|あたし|僕|ぼく|俺|おれ|おら|自分|こちら|こっち|うち|わし|拙者|ワイ|当方|[すただるい])が(?![っらりるれ])
  (?![^をにへで]*[いたなるだくりきしえずて](?:[、一-龠ァ-ー]|の|と|か|よう|ら)|.*(?:れば|次第))|(?:さん|様|先方)(?:側|の方)?で`;
const TOPIC = re`${ACTOR} ?(?:は|って)(?!もう|すでに|既に|[^を、]{1,8}て、).*を|(?:さん|様|氏|先方|${PEER}) ?は.*[にへ]`;

const DATES: [Claim['dated'], RegExp][] = [
  ['earlier', /今朝|昨[日夜晩]|先[日週月]|以前|前回|午前中|[間日]前に/],
  [
    'now',
    /たった今|ただいま|今(?![朝日週月夜回後もの])|(?<![てでざいらゃ])いま(?![すしせも])|新[たし規]|代わりに|追加で|改めて|もう\d/,
  ],
  ['already', /先ほど|さきほど|先程|さっき|すでに|既に|もう|これまで|引き続き|まだ|現在/],
];

const CHOICE = /^(?:[a-z\d]?案|選択肢|方法|パターン|例) ?[a-z\d]?:/;
// The listener is left out when the clause before has named them: 統括の管轄なので、聞いてみます.
const UNADDRESSED = /^[^にへを]*(?:聞いて|尋ね|問い合わせ|上げて|伝えて|相談し|(?<!ご)連絡し)/;
const NAMES_FILE = re`${PATH}`;
const NAMES_PEER = re`${PEER}`;
const AT_CLOCK = re`${CLOCK}`;
const ON_DAY = re`${DAY}(?!日?の(?!朝|夜|昼|午[前後]|夕方)|まで|分)`;
const IN_BACKGROUND = re`${WORKER}|${TASK}`;

const UNIT = '[つ本件個]';
const count = counter(COUNTED, {
  // 3体, 3つのジョブ, ジョブを3本, ワーカー×3, and 3言語それぞれに.
  stated: (
    noun,
  ) => re`(?<![第\d])(\d\d?) ?(?:${noun.includes('エージェント') ? '[体匹]|分割|[人名](?:体制|同時|とも|[にをで]?(?:手分|並))|' : ''}(?:[つ本件個人名]の?[^、をにはで\d]{0,10})?${noun})(?!目|のうち|中)
    |${noun}[をは×x]?、?(?:計|合計)?(\d\d?)(?:${UNIT}|[人名]|(?<=[×x]\d))(?!目)|(\d\d?)${UNIT}[、をで]?(?:とも|並[列行]|同時)|計(\d)${UNIT}|(?<![第\d])(\d)[^\d]{1,14}(?:それぞれに|1[体人名本]ずつ)`,
  joint: ' ?(?:と|、|・|,|および) ?',
  value: Number,
});

/** Finds the claims in a Japanese sentence. */
export function readJapanese(sentence: string, section: Section): Claim[] {
  if (CHOICE.test(sentence)) return [];
  return standardise(sentence)
    .split(CLAUSE_END)
    .flatMap((clause, index, all) => {
      const hasImpliedListener = UNADDRESSED.test(clause) && NAMES_PEER.test(all[index - 1] ?? '');
      return QUESTION.test(clause) ? [] : readClause(hasImpliedListener ? `${AGENT}に${clause}` : clause, section);
    });
}

function readClause(clause: string, section: Section): Claim[] {
  const claims: Claim[] = [];
  // A verb takes the words since the last verb that had its own, so that まとめて保存します is one deed.
  let from = 0;
  for (const predicate of predicates(clause)) {
    const { start, end, ending, isOpen } = predicate;
    if (end <= from || (isOpen && from > start - 2 && from > 0)) continue;
    const own = clause.slice(from, Math.max(from, start)).trim();
    const tense =
      ending === 'linked' ? finalTense(clause) : ending === 'bare' ? bareTense(own, clause, section) : ending;
    const deed = tense && commitment(predicate, own, clause.slice(0, start), tense, claims.length > 0);
    if (deed && !(section === 'plans' && tense === 'future')) {
      const dated = dateOf(clause.slice(0, start));
      claims.push({
        deed,
        tense,
        clause: clause.slice(from, end + 3),
        count: count(deed, clause.slice(from, end)),
        dated,
      });
    }
    const pause = ending === 'bare' ? 0 : /^[ぁ-ん]{0,3}、/.exec(clause.slice(end))?.[0].length;
    if (deed || pause) from = end + (pause ?? 0);
  }
  if (claims.length === 0 && SETS_OFF.test(clause) && !CONDITION.test(clause)) {
    return [{ deed: 'spawn', tense: 'state', clause, count: count('spawn', clause), dated: dateOf(clause) }];
  }
  // ましょう is mostly advice, when the user could do the thing as well.
  return /ましょう[ねよ]?$/.test(clause)
    ? claims.filter(({ deed }) => !/write|edit|schedule|halt/.test(deed) || NAMES_FILE.test(clause))
    : claims;
}

const dateOf = (words: string) => DATES.find(([, date]) => date.test(words))?.[0];

/** A noun that ends a line reports a deed when it has an object, as in ログを保存; alone it is a title. */
function bareTense(own: string, clause: string, section: Section): Tense | undefined {
  if (section === 'plans' || own.endsWith('の') || CONDITION.test(clause) || !finalTense(clause)) return undefined;
  const hasObject =
    /[をにへで]/.test(own) || /(?:エージェント|ワーカー|ジョブ|¤|リマインダー?|タイマー)[ :]*(?:\d+.)?、?$/.test(own);
  return hasObject || section === 'deeds' ? 'past' : undefined;
}

/** The deed that a verb commits the speaker to now, given its own words and all that precedes it in the clause. */
function commitment(
  { verbs, senses, isOpen, isWilled, isUnderWay }: Predicate,
  own: string,
  before: string,
  tense: Tense,
  continues: boolean,
): Deed | undefined {
  const deed = senses.find((sense) => sense.before.test(withoutRelatives(own)))?.deed;
  const frame = before.replace(QUOTED, '').replace(CONTENT, '');
  if (SUBJECT.test(frame)) return undefined;
  if (
    tense !== 'state' &&
    !isWilled &&
    !continues &&
    deed !== 'restart' &&
    deed !== 'retry' &&
    TOPIC.test(frame) &&
    !/[にへ]は/.test(frame)
  )
    return undefined;
  if (deed === 'spawn' && LEFT_AS_IS.test(own)) return undefined;
  if (tense === 'past' || tense === 'state') return deed === 'edit' ? undefined : deed;

  const waits = CONDITION.test(frame.replace(CLOCK_CONDITION, ''));
  const timed = AT_CLOCK.test(frame);
  if (tense === 'ongoing') {
    // ています tells how things stand or what is usually done; it is a claim only of a job, or of this moment.
    const startsJob = deed === 'retry' || deed === 'restart' || (deed === 'spawn' && IN_BACKGROUND.test(own));
    return (startsJob || (isUnderWay && deed !== 'edit' && deed !== 'halt' && /[にへを]/.test(own))) &&
      !waits &&
      !timed &&
      !HABIT.test(frame)
      ? deed
      : undefined;
  }
  if (waits && USERS_MOVE.test(frame)) return undefined;
  const reports = deed !== 'message' && verbs.some((verb) => REPORT.includes(verb));
  const keepsTime =
    reports ||
    verbs.some((verb) => REVISIT.includes(verb)) ||
    (isOpen ? isWilled : deed !== undefined && deed !== 'write' && deed !== 'edit' && deed !== 'halt');
  if (!waits && ((timed && keepsTime) || (ON_DAY.test(frame) && (reports || deed === 'schedule')))) return 'schedule';
  if (reports && COMPLETION.test(frame)) return 'follow_up';
  return waits || HABIT.test(frame) || (deed !== 'schedule' && (timed || LATER.test(frame))) ? undefined : deed;
}

/** In 統括に聞いた話を共有します the overseer belongs to 聞いた, not to the last verb. */
function withoutRelatives(words: string): string {
  return words.replaceAll(
    /(?:に|から|で)[一-龠ァ-ー]{1,4}[ぁ-ん]{0,4}[ただる](?=(?![旨件事点])[一-龠ァ-ー]|の[はがも]|とおり|ほど|べき|かどうか|ほう)/g,
    'の',
  );
}

/** A sentence that waits for something, and a next one that goes on from there. */
export const JAPANESE_SEQUEL = {
  waits: /待|まず|ください|たら|次第|か\??$/,
  goesOn: /^(?:それから|そうしたら|そしたら|その(?:上|うえ)で|そこから)/,
};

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
