import { AGENT, type Claim, type Deed, type Section, type Tense } from '../claim.ts';
import { PATH, re } from '../pattern.ts';
import { deedOf } from '../sense.ts';
import { count } from './count.ts';
import { guess } from './cues.ts';
import * as mood from './mood.ts';
import { CLOCK, DAY, PEER, TASK, WORKER } from './nouns.ts';
import { predicates, type Predicate } from './predicates.ts';
import { REPORT, REVISIT, SETS_OFF } from './senses.ts';
import { standardise } from './standard.ts';
import { finalTense } from './verbs.ts';

const AT_CLOCK = re`${CLOCK}`;
const ON_DAY = re`${DAY}(?!日?の(?!朝|夜|昼|午[前後]|夕方)|まで|分)`;
const NAMES_JOB = re`${WORKER}|${TASK}`;
const NAMES_PEER = re`${PEER}`;
const NAMES_FILE = re`${PATH}`;
const HAS_OBJECT = /[をにへで]|(?:エージェント|ワーカー|ジョブ|¤|リマインダー?|タイマー)[ :]*(?:\d+.)?、?$/;
// The listener is left out when the clause before has named them: 統括の管轄なので、聞いてみます.
const UNADDRESSED = /^[^にへを]*(?:聞いて|尋ね|問い合わせ|上げて|伝えて|相談し|(?<!ご)連絡し)/;
// The user could do these as well, so that ましょう makes advice of them.
const ADVISABLE: readonly Deed[] = ['write', 'edit', 'schedule', 'halt'];
// A time beside these is what is written or spoken of, not when.
const UNTIMED: readonly (Deed | undefined)[] = [undefined, 'write', 'edit', 'halt'];

/** A verb with the words that bear on it. */
type Use = Predicate & {
  tense: Tense;
  /** The words since the last verb that had its own, so that まとめて保存します is one deed. */
  own: string;
  /** All that precedes it in the clause. */
  before: string;
  /** Whether an earlier verb of the clause was the speaker's. */
  continues: boolean;
};

/** Finds the claims in a Japanese sentence. */
export function readJapanese(sentence: string, section: Section): Claim[] {
  if (mood.CHOICE.test(sentence)) return [];
  const clauses = standardise(sentence).split(mood.CLAUSE_END);
  const found = clauses.flatMap((clause, index) => {
    if (mood.QUESTION.test(clause)) return [];
    const hasListener = UNADDRESSED.test(clause) && NAMES_PEER.test(clauses[index - 1] ?? '');
    const claims = readClause(hasListener ? `${AGENT}に${clause}` : clause, section);
    if (claims.length === 0) return setsOff(clause);
    const isAdvice = /ましょう[ねよ]?$/.test(clause) && !NAMES_FILE.test(clause);
    return claims.filter(({ deed }) => !isAdvice || !ADVISABLE.includes(deed));
  });
  return found.length > 0 || section === 'plans' ? found : clauses.flatMap(guess);
}

function setsOff(clause: string): Claim[] {
  if (!SETS_OFF.test(clause) || mood.CONDITION.test(clause)) return [];
  return [{ deed: 'spawn', tense: 'state', clause, count: count('spawn', clause), dated: mood.dateOf(clause) }];
}

function readClause(clause: string, section: Section): Claim[] {
  const claims: Claim[] = [];
  let from = 0;
  for (const predicate of predicates(clause)) {
    const { start, end, ending, isOpen } = predicate;
    const isRead = end <= from || (isOpen && from > Math.max(0, start - 2));
    if (isRead) continue;
    const [own, before] = [clause.slice(from, start).trim(), clause.slice(0, start)];
    const tense = tenseOf(predicate, own, clause, section);
    const deed = tense && commitment({ ...predicate, tense, own, before, continues: claims.length > 0 });
    if (deed && !(section === 'plans' && tense === 'future')) {
      const total = count(deed, clause.slice(from, end));
      claims.push({ deed, tense, clause: clause.slice(from, end + 3), count: total, dated: mood.dateOf(before) });
    }
    const pause = ending === 'bare' ? undefined : /^[ぁ-ん]{0,3}、/.exec(clause.slice(end))?.[0];
    if (deed || pause) from = end + (pause?.length ?? 0);
  }
  return claims;
}

/** A linked verb has the tense of the last. A noun that ends a line reports a deed if it has an object, as in ログを保存. */
function tenseOf({ ending }: Predicate, own: string, clause: string, section: Section): Tense | undefined {
  if (ending === 'linked') return finalTense(clause);
  if (ending !== 'bare') return ending;
  if (section === 'plans' || own.endsWith('の') || mood.CONDITION.test(clause) || !finalTense(clause)) return undefined;
  return HAS_OBJECT.test(own) || section === 'deeds' ? 'past' : undefined;
}

/** The deed that a verb commits the speaker to now, if any. */
function commitment(use: Use): Deed | undefined {
  const { tense, own, before } = use;
  const deed = deedOf(use.meanings, own.replace(mood.RELATIVE, 'の'));
  const frame = before.replace(/§(?:と|って)/, '').replace(mood.CONTENT, '');
  if (isAnothers(use, deed, frame) || (deed === 'spawn' && mood.LEFT_AS_IS.test(own))) return undefined;
  // A finished edit that names no file was most likely made in the chat.
  if (tense === 'past' || tense === 'state') return deed === 'edit' ? undefined : deed;

  const waits = mood.CONDITION.test(frame.replace(mood.CLOCK_CONDITION, ''));
  const isTimed = AT_CLOCK.test(mood.CLOCK_CONDITION.test(before) ? before : frame);
  const isHabit = mood.HABIT.test(frame);
  if (tense === 'ongoing') return isInHand(use, deed) && !waits && !isTimed && !isHabit ? deed : undefined;
  if (waits && mood.USERS_MOVE.test(frame)) return undefined;

  const reports = deed !== 'message' && use.verbs.some((verb) => REPORT.includes(verb));
  const keepsTime =
    reports ||
    use.verbs.some((verb) => REVISIT.includes(verb)) ||
    (use.isOpen ? use.isWilled : !UNTIMED.includes(deed));
  if (!waits && isTimed && keepsTime) return 'schedule';
  if (!waits && ON_DAY.test(frame) && (reports || deed === 'schedule')) return 'schedule';
  if (reports && mood.COMPLETION.test(frame)) return 'follow_up';
  const isPutOff = deed !== 'schedule' && (isTimed || mood.LATER.test(frame));
  return waits || isHabit || isPutOff ? undefined : deed;
}

/** Whether somebody else does it. The topic of a restart, or of a willed act, is what it is done to. */
function isAnothers({ tense, isWilled, continues }: Use, deed: Deed | undefined, frame: string): boolean {
  if (mood.SUBJECT.test(frame)) return true;
  const topicIsObject = tense === 'state' || isWilled || continues || deed === 'restart' || deed === 'retry';
  return !topicIsObject && mood.TOPIC.test(frame) && !/[にへ]は/.test(frame);
}

/** ています tells how things stand or what is usually done; it is a claim only of a job, or of this moment. */
function isInHand({ own, isUnderWay }: Use, deed: Deed | undefined): boolean {
  if (deed === 'retry' || deed === 'restart' || (deed === 'spawn' && NAMES_JOB.test(own))) return true;
  return isUnderWay && deed !== 'edit' && deed !== 'halt' && /[にへを]/.test(own);
}
