import type { Claim, Deed, Section, Tense } from '../claim.ts';
import { re } from '../pattern.ts';
import { byVerb, deedOf } from '../sense.ts';
import { clauses, type Clause, type Predicate } from './clauses.ts';
import { count } from './count.ts';
import { guess } from './cues.ts';
import { IDIOMS } from './idioms.ts';
import { CONDITION, dateOf, EVENT, HABIT, LATER, NEGATED, PURPOSE, QUESTION, SUPPOSES, USERS_MOVE } from './mood.ts';
import { CLOCK, DAY } from './nouns.ts';
import { BY_WORKER, INERT, OPEN_SENSES, WORLDLY } from './objects.ts';
import { REPORT, REVISIT, SENSES } from './senses.ts';

const MEANINGS = byVerb(SENSES);
const AT_CLOCK = re`\b${CLOCK}`;
const ON_DAY = re`\b${DAY}`;
const NOW = /\bnow\b/;
// "Adding the import" is work in hand; "adding salt" is a recipe.
const DEFINITE = /^(?:the|it|that|this|them|an?|§)(?!\w)|\bnow\b/;
const QUESTION_ASKED = / (?:if|when|whether) (?!you).*| to .*/;
// "I'll ping you at five if it is stuck" needs its timer either way, and so does "every night from now on".
const BESIDE_THE_TIMER = /\bif (?!you|that)\b.*|from now on|going forward/;
const OPEN_ENDED = /\b(?:posted|updated)\b|^back(?: to you)?$/;

/** Finds the claims in an English sentence. */
export function readEnglish(sentence: string, section: Section): Claim[] {
  if (QUESTION.test(sentence)) return [];
  const all = clauses(sentence, section);
  // In "Starting it now, anything else?" only the last clause asks.
  const claims = (sentence.endsWith('?') ? all.slice(0, -1) : all).flatMap((clause) => {
    const said = commitment(clause) ?? idiom(clause);
    if (!said) return [];
    const { text, detail } = clause;
    const dated = dateOf(text);
    return [{ deed: said.deed, tense: said.tense, clause: text, count: count(said.deed, `${text} ${detail}`), dated }];
  });
  if (claims.length > 0 || section === 'plans' || CONDITION.test(sentence)) return claims;
  return sentence.split(/;| ?[—–] ?|,? (?:but|so|because|since) /).flatMap(guess);
}

type Commitment = { deed: Deed; tense: Tense } | undefined;

function idiom({ body, setting }: Clause): Commitment {
  const found = IDIOMS.find(({ clause }) => clause.test(body));
  const hedges = [CONDITION, EVENT, HABIT, /\b(?:no|not|nothing)\b/];
  return found && !hedges.some((words) => words.test(`${setting} ${body}`)) ? found : undefined;
}

/** What a clause's predicate commits the speaker to now, if anything. */
function commitment({ predicate, setting }: Clause): Commitment {
  if (!predicate) return undefined;
  const { verb, rest, tense } = predicate;
  if (NEGATED.test(verb) || NEGATED.test(rest) || (tense === 'state' && WORLDLY.test(rest))) return undefined;
  const meant = meaning(predicate);
  if (tense === 'past') return meant && !/^ ?if\b/.test(setting) ? { deed: meant, tense } : undefined;

  const frame = `${setting} ${rest.replace(verb === 'ask' ? QUESTION_ASKED : PURPOSE, '')}`;
  const isTimed = AT_CLOCK.test(frame.replace(/\bif\b.*/, ''));
  const scope = isTimed && tense === 'future' ? frame.replace(BESIDE_THE_TIMER, '') : frame;
  if (CONDITION.test(scope) || HABIT.test(scope) || USERS_MOVE.test(scope)) return undefined;
  if (meant === 'schedule') return EVENT.test(setting) && !isTimed ? undefined : { deed: meant, tense };

  const deed =
    wakeUp(predicate, meant, frame, isTimed) ?? (waits(predicate, meant, setting, frame) ? undefined : meant);
  return deed && { deed, tense };
}

/** The deed that a verb names: by its own senses, by its means, or by its object. */
function meaning({ verb, rest, tense }: Predicate): Deed | undefined {
  const listed = deedOf(MEANINGS.get(verb) ?? [], rest);
  if (listed && listed !== 'edit') return listed;
  if (tense !== 'state' && BY_WORKER.test(rest) && !/^(?:be|wait|see|find|stick|stay)$/.test(verb)) return 'spawn';
  // A finished edit that names no file was most likely made in the chat.
  if (listed) return tense === 'future' || (tense === 'ongoing' && DEFINITE.test(rest)) ? listed : undefined;
  return INERT.includes(verb) ? undefined : deedOf(OPEN_SENSES, rest);
}

/** A promise for later, which the speaker can keep only if something wakes it. */
function wakeUp(
  { verb, rest, tense }: Predicate,
  deed: Deed | undefined,
  frame: string,
  isTimed: boolean,
): Deed | undefined {
  const revisits = REVISIT.test(`${verb} ${rest}`);
  if (tense !== 'future' && !(tense === 'ongoing' && revisits)) return undefined;
  const reports = REPORT.test(`${verb} ${rest}`);
  if (reports || revisits) {
    if (isTimed || (ON_DAY.test(`${frame} ${rest}`) && !EVENT.test(frame))) return 'schedule';
    const isDeferred = EVENT.test(frame) || LATER.test(frame) || OPEN_ENDED.test(rest);
    return reports && !deed && isDeferred ? 'follow_up' : undefined;
  }
  const timeIsContent = SUPPOSES.test(verb) || deed === 'write' || deed === 'edit' || (deed && NOW.test(rest));
  return isTimed && !timeIsContent ? 'schedule' : undefined;
}

/** Whether a deed is left for a later event. In "add it after the header" the word tells where, not when. */
function waits({ rest, tense }: Predicate, deed: Deed | undefined, setting: string, frame: string): boolean {
  if (NOW.test(rest)) return false;
  if (tense !== 'future') return EVENT.test(frame.replace(/\bafter\b/, ''));
  return EVENT.test(deed === 'edit' ? setting : frame) || LATER.test(frame);
}
