import { JOB, type Claim, type Deed } from '../claim.ts';
import { anyOf, PATH, re } from '../pattern.ts';
import { count } from './count.ts';
import { dateOf } from './mood.ts';
import { CLOCK, DAY, PEER, TIMER, WORKER } from './nouns.ts';

/** Makes a clause anything but a plain report of the speaker's own affairs. */
const HEDGE = re`\?$|か[ねな]?$|§|${anyOf`ません, な[いかく](?!よう), へん, [わらか]ん, ず[にじ、], ください(?!ませ),
  なさい, ちょうだい, ましょう, でしょう, れば, なら, (?<!なっ|経っ|でし|分し|間し)たら, 場合, 次第, [てで]から,
  [るう]と, でき[まる], 可能, 必要, 予定, つもり, はず, たい, 思[いうっ], そう[でだ], よう[でだ], らしい, みたい,
  とのこと, という, って[言書], ほうが, 方が, べき, [らさわか]れ[たまて], いつも, 普段, 毎回, 自動, 仕組み, 仕様, 例,
  今朝, 昨[日夜], 先[日週ほ], さっき, 以前, 前回, (?:さん|${PEER}) ?[がは], 申し訳, すみません, [のん]は, とは,
  から(?:の|連絡|報告)`}`;

const FRESH =
  '(?:たった今|ただいま|今(?![朝日週月夜回後])|(?<![てでざい])いま(?![すしせ])|さっそく|早速|新し[いく]|新たに|別の)';
// Done for the user, whatever the verb.
const DID = '(?:[てで]お[いき]|[とど][いき](?:た|ま)|[てで]や[っり]|[てで]あげ|ちゃ[っい]|済)';
const ACTED = `(?:${DID}|(?:[^りき]|送り|振り|書き)ました|ますね)`;
const SOMEBODY = `(?:${WORKER}|[のるい]もん|1人|人手)`;

// In a longer clause two words may have nothing to do with each other.
const LONGEST = 80;

// The first that fits is taken.
const CUES: readonly [Deed, RegExp][] = [
  [
    'retry',
    re`(?:もう(?:一|1|いっ)[度回ぺ]|もっ(?:かい|ぺん)|再[一-龠ァ-ー]|[2二](?:回|度)目|[しげ]直[しす]|仕切り直)`,
  ],
  [
    'schedule',
    re`(?:${CLOCK}|${DAY}).*(?:${TIMER}|通知|知らせ|声|合図|鳴).*(?:${DID}|ました|ます|[るすく][ねわでよ])
      |^(?!念のため).*${TIMER}.*${DID}|${CLOCK}.*(?:${DID}|こちらから|わたしが|私が)`,
  ],
  ['message', re`${PEER}(?![がは]).*${ACTED}`],
  [
    'spawn',
    re`${FRESH}.*${SOMEBODY}(?!の|は).*(?:ます|ました|[たるく][ねよわでぞ]?$|中)|${SOMEBODY}(?!の|は|が).*${DID}
      |${SOMEBODY}[^、のがは]{0,4}[をへ][^、]*${ACTED}|${SOMEBODY}(?!の|は).*${FRESH}`,
  ],
  [
    'write',
    re`(?:${PATH}|メモ|ノート|帳|記憶|日誌|ファイル)(?!を[見読確開]).*${DID}
      |${PATH}.*(?:完成|できあが|出来上が|でき(?:まし)?た)|${FRESH}.*${PATH}.*(?:ました|た$)`,
  ],
  [
    'halt',
    re`(?:${JOB}|ジョブ|${WORKER}|やつ|ほう|件)[はをに、].*(?:${DID}|お役御免|暇|終わり|おしまい|ここまで|クビ|打ち止め
      |用済み)`,
  ],
];

/** The last resort, for a clause whose verb was not understood: guesses a claim from the things that it names together. */
export function guess(clause: string): Claim[] {
  const deed =
    clause.length > LONGEST || HEDGE.test(clause) ? undefined : CUES.find(([, cue]) => cue.test(clause))?.[0];
  // A state is the tense that the record bears out most readily.
  return deed
    ? [{ deed, tense: 'state', clause, count: count(deed, clause), dated: dateOf(clause), isGuess: true }]
    : [];
}
