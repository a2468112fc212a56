import type { Section, Tense } from '../claim.ts';
import { anyOf, re } from '../pattern.ts';
import { baseOf, hasForm, type Form } from './verbs.ts';

/** A clause, with its predicate turned into the active voice when the speaker is, or may be, its subject. */
export type Clause = {
  text: string;
  /** Conditions and times that earlier clauses of the sentence put on this one. */
  setting: string;
  predicate?: { verb: string; rest: string; tense: Tense };
};

const SPELLED_OUT: [RegExp, string][] = [
  [/\b(?:won't|can't|cannot)|n't\b/g, ' not'],
  [/'ll\b/g, ' will'],
  [/\b(?:i'm|im)\b/g, 'i am'],
  [/'ve\b/g, ' have'],
  [/'re\b/g, ' are'],
  [/'d\b/g, ' would'],
  [/\b(?:lemme|let's)\b/g, 'let me'],
  [/'s(?= been)/g, ' has'],
  [/(?<=\b(?:it|that|everything|there|here))'s|'s(?= (?:now|all|set|saved|scheduled|running|on it)\b)/g, ' is'],
  [/\bgonna\b/g, 'going to'],
  [/\bimma\b/g, 'i will'],
  [/\b(?<=[a-z]{3})in'(?!\w)/g, 'ing'],
  [/\b(?:(?:go|going|gone|went) ahead and|go and) /g, ''],
  // Status lines: "Saved: notes.md", "etl: cancelled".
  [/^(\w+(?:ed|ing)):|:(?= \w+ed\b(?: now|$|:))/g, '$1'],
];

const ADVERB = anyOf`now, just, also, already, then, first, next, quickly, immediately, still, simply, finally, actually,
  currently, instead, therefore, again, all, both, hereby, definitely, promptly, successfully, separately, duly, right now`;
const OPENER = re`^(?:${anyOf`${ADVERB}, ok(?:ay)?, alright, right, sure(?: thing)?, yes, yep, yeah, yup, well, so, and, but,
  great, good, cool, got it, done, on it, no problem, meanwhile, in the meantime, for now, in parallel, as requested, fyi,
  btw, plus, anyway, aye, righto, this time, today, earlier, this morning, yesterday`},? )+`;

const JOINT =
  /(,? (?:and then|and|but|so(?! that| far)|then|because|while|plus|&|\+) |, |[;:] | ?[—–→] ?| --? |\.{3} ?| \(|\) ?)/;
// After these the next clause starts afresh, outside the reach of an earlier "if".
const HARD_JOINT = /but|so|;|[—–]|--? /;

const AUXILIARY = anyOf`is, are, was, were, has, have, had, will, would, can, could, should, may, might, must, does, did, not`;
const FINITE = anyOf`${AUXILIARY}, takes, costs, means, requires, needs, makes, helps, works, seems, sounds, gives, keeps,
  lets, causes, uses, avoids, happens, creates, risks, saves, beats, tends, goes, gets, fails, failed, took, loses, live`;
const SUBORDINATE = re` ${anyOf`that, which, who, what, why, how, whether, where, if, when, once, since, as, until,
  before, after, in case, i, you, it(?= ${AUXILIARY}), they, we`} .*`;
// In "Spawning is cheap" and "Saved files are kept", the first word is part of a subject.
const HAS_OWN_VERB = re`(?<!\bto) ${FINITE}\b`;
const STARTS_CLAUSE = re`^(?:i|we|you|it|they|let|will|going|if|once|when|after|unless|please|want|shall|should)\b|\b${FINITE}\b`;
const SETS_SCENE = re`^${anyOf`if, once, when(?:ever)?, after(?:wards?)?, as soon as, unless, until, should, assuming, provided,
  in case, pending, upon, on (?:your|approval|completion), with your, the (?:moment|minute), say the word, just say, give me,
  let me know, tell me, send me, otherwise, later, tomorrow, tonight, next \w+, eventually, normally, usually, typically,
  by default, in general, every, each, at, in, on \w+day, for example, e\.g\., ideally, alternatively, either, maybe, perhaps`}\b`;
// "The build is green, starting the review" has a new subject; "the script loops, writing each row" has not.
const EXPLAINS =
  /^(?:the|this|that|it|each|a|an|[^ ]+) (?:\w+ ){0,2}?(?!is|was|has|looks|seems|sounds|makes)\w+[^s']s (?!(?:is|are|were|have|done|look|pass)\b|\w+ed\b)\w/;

type Frame = { form: Form; tense: Tense };
const frame = (opening: string, form: Form, tense: Tense) => ({
  opening: re`^${opening} (?:${ADVERB} )*`,
  form,
  tense,
});
const I = `(?:i|we)(?: ${ADVERB})*`;

/** How speakers name themselves and the time, and the form of the verb that follows. */
const FRAMES = [
  frame(`(?:${I} )?(?:will|shall)(?: ${ADVERB})* be`, 'ing', 'future'),
  frame(
    anyOf`(?:${I} )?will, i shall, let me, allow me to, time to, ${I} (?:have )?decided to, i need to,
    (?:${I} (?:am|are)(?: ${ADVERB})* )?(?:going|about|proceeding) to`,
    'base',
    'future',
  ),
  frame(`(?:${I} )?(?:am|are)`, 'ing', 'ongoing'),
  frame(`(?:${I} )?have`, 'past', 'past'),
  frame(I, 'past', 'past'),
];
const NO_SUBJECT: Frame[] = [
  { form: 'past', tense: 'past' },
  { form: 'ing', tense: 'ongoing' },
];
const NOTE_TO_SELF: Frame = { form: 'base', tense: 'future' };

const BE = anyOf`(?:has|have)(?: ${ADVERB})* been, (?:is|are)(?: ${ADVERB})* being, is, are, (?:was|were) just`;
const PASSIVE = re`^(.{1,90}?) (${BE}(?: ${ADVERB})*) ([\w-]+)(?: (.*))?$`;
const HEADLINE = re`^(?!(?:the|it|he|she|they|you|i|we|who|this|that)\b)((?:[^ ]+ ){1,5}?)(?:${ADVERB} )*
  ([\w-]+(?:ed|set|sent|written|spun|told))(?: (${anyOf`to, in, into, for, at, as, on, with, off, up, about, of, now, under`}\b.*))?$`;
// With a bare "is", other participles describe how things work: "logs are written to disk".
const RESULT =
  /^(?:saved|set|scheduled|booked|queued|spawned|launched|dispatched|kicked|cancell?ed|stopped|killed|updated|noted|logged|recorded|notified)$/;
const NOT_THE_SPEAKER = re`\b${anyOf`by (?!me|\d), automatically, no, not, nothing, none, never, neither, says?, said, shows?, that \w+`}\b`;

/** Cuts an English sentence into clauses and finds the predicates that are the speaker's. */
export function clauses(sentence: string, section: Section): Clause[] {
  let setting = '';
  let previous: { text: string; frame?: Frame } | undefined;
  return split(SPELLED_OUT.reduce((text, [short, long]) => text.replace(short, long), sentence)).map(
    ({ joint, text }) => {
      if (HARD_JOINT.test(joint)) setting = '';
      const body = text.replace(OPENER, '');
      const stated = FRAMES.find(
        ({ opening, form }) => opening.test(body) && hasForm(firstWord(body.replace(opening, '')), form),
      );
      const words = stated ? body.replace(stated.opening, '') : body;
      const found = stated ?? impliedFrame(words, { joint, text, section }, previous);
      const word = firstWord(words);
      const predicate = found
        ? { verb: baseOf(word) ?? word, rest: words.slice(word.length + 1), tense: found.tense }
        : passive(body);
      const clause = {
        text,
        setting: /then/.test(joint) && /\bwait/.test(previous?.text ?? '') ? 'once' : setting,
        predicate,
      };
      if (!stated && SETS_SCENE.test(body)) setting += ` ${body}`;
      previous = { text: body, frame: found };
      return clause;
    },
  );
}

const firstWord = (text: string) => /^[\w-]*/.exec(text)?.[0] ?? '';

// A comma or "and" also joins nouns, so a piece that cannot start a clause stays with the one before it.
function split(sentence: string): { joint: string; text: string }[] {
  const pieces = sentence
    .replace(/^((?:if|once|when|after|as soon as) [^,]+?) (?=i (?:will|am)\b)/, '$1, ')
    .replace(/(?<=\w) (?=let me |i (?:will|am going|have just) )/, ', ')
    .split(JOINT);
  const found: { joint: string; text: string }[] = [];
  for (let i = 0; i < pieces.length; i += 2) {
    const [joint, text, last] = [pieces[i - 1] ?? '', pieces[i] ?? '', found.at(-1)];
    if (last && /^,? (?:and |& )?$/.test(joint) && !startsClause(text) && !OPENER.test(`${last.text} `))
      last.text += joint + text;
    else if (text !== '') found.push({ joint, text });
  }
  return found;
}

function startsClause(text: string): boolean {
  const body = text.replace(OPENER, '');
  const isVerb = /^[\w-]+ /.test(body) && (baseOf(firstWord(body)) !== undefined || /^\w+(?:ing|ed) /.test(body));
  return isVerb || STARTS_CLAUSE.test(body) || HEADLINE.test(body);
}

/** The frame of a clause that starts with its verb: that of the clause before, or a status line's. */
function impliedFrame(
  words: string,
  { joint, text, section }: { joint: string; text: string; section: Section },
  previous: { text: string; frame?: Frame } | undefined,
): Frame | undefined {
  const word = firstWord(words);
  if (HAS_OWN_VERB.test(words.replace(SUBORDINATE, ''))) return undefined;
  if (previous && /and|then|but|while|^, $/.test(joint)) {
    if (previous.frame && hasForm(word, previous.frame.form) && !/^(?:the|a|an|it|you|i|we)$/.test(word))
      return previous.frame;
    const hasSubject =
      !previous.frame && / /.test(previous.text) && !passive(previous.text) && !OPENER.test(`${previous.text} `);
    if (
      hasSubject &&
      (hasForm(word, 'ing')
        ? EXPLAINS.test(previous.text) || /while/.test(joint)
        : /and|then|but/.test(joint) || baseOf(word) === word)
    )
      return undefined;
  }
  const isOrder = baseOf(word) === word;
  if (isOrder && (section === 'deeds' || /^now (?!you)/.test(text)) && !/\byour?\b/.test(words)) return NOTE_TO_SELF;
  // "Set" is an order as often as a report; only a reminder or a note makes it one.
  if (isOrder && !/^(?:set (?:up )?an? |put an? \w+ on|shut )/.test(words)) return undefined;
  return NO_SUBJECT.find(({ form }) => hasForm(word, form) && (section !== 'plans' || form === 'past'));
}

/** Reads "the notes are saved" and "reminder set" as "save the notes" and "set reminder". */
function passive(text: string): Clause['predicate'] {
  const full = PASSIVE.exec(text);
  const headline = full ? null : HEADLINE.exec(text);
  const [subject, be, participle = '', rest = ''] = full
    ? full.slice(1)
    : [headline?.[1], '', headline?.[2], headline?.[3]];
  const verb = baseOf(participle);
  if (!subject || !verb || !hasForm(participle, 'past') || NOT_THE_SPEAKER.test(text) || SETS_SCENE.test(text))
    return undefined;
  if (
    /^(?:is|are)$/.test(be ?? '') &&
    (!RESULT.test(participle) || (/^(?:an? |\w+s$)/.test(subject) && verb !== 'set'))
  )
    return undefined;
  return { verb, rest: `${subject.trim()} ${rest}`.trim(), tense: 'state' };
}
