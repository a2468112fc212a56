import type { Section, Tense } from '../claim.ts';
import { anyOf, re } from '../pattern.ts';
import { baseOf, hasForm, type Form } from './verbs.ts';
import { PEER } from './words.ts';

/** A verb of the speaker's in its base form, and the words after it in the active voice. */
export type Predicate = { verb: string; rest: string; tense: Tense };

/** A clause of an English sentence. */
export type Clause = {
  text: string;
  /** The text without its opening "okay, so now". */
  body: string;
  /** The conditions and times that other clauses of the sentence put on this one. */
  setting: string;
  /** What a colon after it spells out. */
  detail: string;
  predicate: Predicate | undefined;
  /** Whether it tells what somebody else did. */
  isAnothers: boolean;
};

/** Rewrites that leave fewer shapes of sentence to know. */
const PLAIN: [RegExp, string][] = [
  [/\b(?:won't|can't|cannot)|n't\b/g, ' not'],
  [/'ll\b/g, ' will'],
  [/\bi'?m\b/g, 'i am'],
  [/'ve\b|(?<=\bi)ve\b/g, ' have'],
  [/'re\b/g, ' are'],
  [/'d\b/g, ' would'],
  [/\b(?:lemme|let's)\b/g, 'let me'],
  [/'s(?= been)/g, ' has'],
  [
    /(?<=\b(?:it|that|everything|there|here))'s|'s(?= (?:now|all|set|saved|scheduled|running|going|on it|in for|on for|off|up|away)\b)/g,
    ' is',
  ],
  [/\bgonna\b/g, 'going to'],
  [/\bimma\b/g, 'i will'],
  [/(?<=[a-z]{3})in'(?!\w)/g, 'ing'],
  [/\b(?:(?:go|going|gone|went) ahead|(?<=will |me )go|gone|went) and /g, ''],
  [/\b(?:taken|took) the liberty of (\w+)ing\b/g, '$1ed'],
  // A need that leads straight into the work is an intent.
  [/(?<=^now,? )i (?:also |just )?need to|\bi (?:also |just )?need to(?=.*:$)/g, 'i will'],
  [/(?<=\b(?:will|let me) )(?:start|begin) by(?= \w+ing)/g, 'be'],
  [/\b(?:have )?(?:told|asked) (?:the runtime|banto) to/g, 'did'],
  [/\b(?:am (?:telling|asking)|will (?:tell|ask)) (?:the runtime|banto) to/g, 'will'],
  // What follows somebody else's "said:" is a quotation.
  [/(?<=\b(?!i )\w+ (?:said|says|wrote|writes|reads|replied|reports)):.*/g, ''],
  // Status lines: "Saved: notes.md", "etl: cancelled".
  [/^(\w+(?:ed|ing)):|:(?= \w+ed\b(?: now| just now|$|:))/g, '$1'],
  [/^(?:→ )?(spawn|cancel|schedule): (?!none|no\b|0)/g, '$1ed '],
  // "A worker I have just started is on it."
  [/^(an? [\w -]{1,40}?) (?:that )?(i (?:have )?just \w+) /g, '$2 $1; it '],
  // Commas that chat leaves out.
  [
    /(?<=^|, )((?:as|for|in|on|regarding|about|since|because|given|per|with|to) [^,]+?) (?=i (?:have|am|just|\w+ed) )/g,
    '$1, ',
  ],
  [/^((?:if|once|when|after|as soon as) [^,]+?) (?=i (?:will|am)\b)/g, '$1, '],
  [/(?<=\w)(?<!\b(?:said|that|think|and|but|so|then)) (?=let me (?!know)|i (?:will|am going|have just) )/g, ', '],
];

const ADVERB = anyOf`now, just, also, already, then, first, next, still, instead, therefore, again, all, both, hereby,
  duly, right now, this moment, personally,
  (?!only|nearly|usually|normally|probably|typically|generally|apply|reply)[a-z]{3,12}ly`;
const OPENER = re`^(?:${anyOf`(?!all|both)${ADVERB}, ok(?:ay)?, alright, right, sure(?: thing)?, yes, yep, yeah, yup,
  well, so, and, but, oh, great, good, cool, got it, done, on it, no problem, meanwhile, in the meantime, for now,
  in parallel, as requested, fyi, btw, plus, anyway, aye, this time, today, earlier, this morning, yesterday,
  (?:please|kindly) (?:be advised|be informed|note) that`},? )+`;

const JOINT =
  /(,? (?:and then|and|but|so(?! that| far)|then|because|while|plus|&|\+) |, |[;:] | ?[—–→] ?| --? |\.{3} ?| \(|\) ?)/;
// After these the next clause starts afresh, outside the reach of an earlier "if".
const HARD_JOINT = /but|so|;|[—–]|--? /;

const AUXILIARY = anyOf`is, are, was, were, has, have, had, will, would, can, could, should, may, might, must, does,
  did, not(?! to)`;
const FINITE = anyOf`${AUXILIARY}, takes, costs, means, requires, needs, makes, helps, works, seems, sounds, gives,
  keeps, lets, causes, uses, avoids, happens, creates, saves, beats, tends, goes, gets, fails, took, loses, sends,
  stops, starts, kills, overwrites, removes, deletes, leaves, frees, adds, replaces, puts, wakes, involves, discards,
  throws, wastes, burns, feels, turns, comes`;
const SUBORDINATE = re` ${anyOf`that, which, who, what, why, how, whether, where, if, when, once, since, as, until,
  know, before, after, in case, i, you, it(?= ${AUXILIARY}), they, we`} .*`;
// In "Spawning is cheap" and "Saved files are kept", the first word is part of a subject.
const HAS_OWN_VERB = re`(?<!\bto|\bnot) ${FINITE}\b`;
const PLURAL_SUBJECT = re`^\w+ed [a-z]+[^su]s (?!${anyOf`to, in, into, for, from, at, as, on, with, of, and, under,
  about, now, just, so, \w+ly, \w+ing`}\b)[a-z]+ `;
const STARTS_CLAUSE = re`^(?:i|we|you|it|they|let|will|going|if|once|when|after|unless|please|want|shall|should)\b
  |\b${FINITE}\b`;
const SETS_SCENE = re`^${anyOf`if, once, when(?:ever)?, after(?:wards?)?, as soon as, unless, until, should, assuming,
  provided, in case, pending, upon, on (?:your|approval|completion), with your, the (?:moment|minute), say the word,
  just say, give me, let me know, tell me, send me, otherwise, later, tomorrow, tonight, next \w+, eventually,
  normally, usually, typically, starting (?:next|from|tomorrow|today|at|on|in), by default, in general, every, each,
  at, in, on \w+day, for example, e\.g\., ideally, alternatively, maybe, perhaps`}\b`;
const PROVISO = /^(?:only )?(?:if|once|when|after|unless|assuming|provided|pending|as soon as)\b/;
// "Send it over and I'll start" is a condition in the form of an order.
const ORDER = re`^(?:please )?${anyOf`say, send, drop, give, tell, share, paste, upload, confirm, approve, pick,
  choose, reply, ping, shout, point, let me know, get me, sign, (?:one|a) (?:word|nod|yes), tap, hit, forward, attach,
  name`}\b(?! me \S+ (?:min|hour)| me half)`;
// "The build is green, starting the review" has a new subject; "the script loops, writing each row" has not.
const EXPLAINS = re`^(?:the|this|that|it|each|an?) (?:\w+ ){0,2}?(?!is|was|has|looks|seems|sounds
  |makes)\w+[^s']s (?!(?:is|are|were|have|done|look|pass)\b|\w+ed\b)\w`;

type Frame = { form: Form; tense: Tense };
const frame = (opening: string, form: Form, tense: Tense) => ({
  opening: re`^${opening} (?:${ADVERB} )*`,
  form,
  tense,
});
// "We" is left out: it is mostly the team, or the code under discussion.
const I = `i(?: ${ADVERB})*`;

/** How speakers name themselves and the time, and the form of the verb that follows. */
const FRAMES = [
  frame(`(?:${I} )?(?:will|shall|let me)(?: ${ADVERB})* be`, 'ing', 'future'),
  frame(
    anyOf`(?:${I} )?will, i shall, let me(?! know), allow me to, time to, ${I} (?:have )?decided to,
    (?:${I} am(?: ${ADVERB})* )?(?:going|about|proceeding) to`,
    'base',
    'future',
  ),
  frame(`(?:${I} )?am`, 'ing', 'ongoing'),
  frame(`(?:${I} |we (?=have (?:just|now)))?have`, 'past', 'past'),
  frame(`${I} did`, 'base', 'past'),
  frame(I, 'past', 'past'),
  // The simple present tells a habit, unless it is tied to this moment.
  frame(
    String.raw`i(?: now| hereby|(?= (?!have|am|can|do|need|think)\w+ .*\bnow$)|(?= (?:give|hand|pass|launch|start|send|delegate|spawn) (?:this|one|a new)))`,
    'base',
    'future',
  ),
];
const NO_SUBJECT: Frame[] = [
  { form: 'past', tense: 'past' },
  { form: 'ing', tense: 'ongoing' },
];
const NOTE_TO_SELF: Frame = { form: 'base', tense: 'future' };
// These read as an order as well as a report; their objects make them a report.
const UNMARKED_PAST = re`^(?!.*\byour )(?:set (?:up )?(?:an?|two|three|myself) (?!timer)
  |put (?:an?|two|three) (?:\w+ )?(?:\w*agent|worker|reminder|note)|shut |let (?!me|us|it\b).* know)`;

const BE = anyOf`(?:has|have)(?: ${ADVERB})* been, (?:is|are)(?: ${ADVERB})* being, is, are, (?:was|were) just`;
const PASSIVE = re`^(.{1,90}?) (${BE}(?: ${ADVERB})*) ([\w-]+)(?: (.*))?$`;
const HEADLINE = re`^(?!(?:the|it|he|she|they|you|i|we|who|this|that)\b)((?:[^ ]+ ){1,5}?)(?:${ADVERB} )*
  (?<!\b(?:was|were|be|been|gets?|got|had|is|are) )([\w-]+ed|set|sent|written|spun|told)(?: (${anyOf`to, in, into, for,
    at, as, on, with, off, up, about, of, now, just, under, successfully`}\b.*)|,.*)?$`;
// With a bare "is", other participles describe how things work: "logs are written to disk".
const RESULT = re`^(?:saved|set|scheduled|started|created|added|sent|booked|locked|armed|queued|spawned|launched
  |dispatched|kicked|cancell?ed|stopped|killed|updated|noted|logged|recorded|committed|filed|notified)$`;
const NOT_THE_SPEAKER = re`\b${anyOf`by (?!me|\d), automatically, no, not, nothing, none, never, neither, says?, said,
  shows?, (?:after|when|once|if) .* (?:is|are), ^(?!please).+ that (?!is|has)\w+`}\b`;

// An object tells "the overseer stopped the job" from the status line "overseer notified".
const ANOTHER_DID = re`^(?:(?:the )?${PEER}|he|she|they|your \S+) (?:(?:has|have|${ADVERB}) )*
  (?:\w+ed|spun|sent|told|wrote) (?:up |off )?(?:the|an?|its?|his|her|their|that)\b(?! moment| minute)`;

type Piece = { joint: string; text: string };
type Previous = { body: string; frame: Frame | undefined };

/** Cuts an English sentence into clauses and finds the predicates that are the speaker's. */
export function clauses(sentence: string, section: Section): Clause[] {
  const pieces = split(PLAIN.reduce((text, [from, to]) => text.replace(from, to), sentence));
  const proviso = PROVISO.exec(pieces.at(-1)?.text ?? '')?.input ?? '';
  let setting = '';
  let previous: Previous | undefined;
  let isAnothers = false;
  return pieces.map(({ joint, text }, index) => {
    if (HARD_JOINT.test(joint)) setting = '';
    if (previous && !previous.frame && /and/.test(joint) && ORDER.test(previous.body)) setting += ' if';
    if (previous && /then/.test(joint) && /\bwait/.test(previous.body)) setting += ' once';
    const body = text.replace(OPENER, '');
    const stated = FRAMES.find(
      ({ opening, form }) => opening.test(body) && hasForm(firstWord(body.replace(opening, '')), form),
    );
    const words = stated ? body.replace(stated.opening, '') : body;
    const found = stated ?? impliedFrame(words, { joint, text }, section, previous);
    const word = firstWord(words);
    isAnothers = ANOTHER_DID.test(body) || (isAnothers && !stated && /^,? (?:and |then )*$/.test(joint));
    const next = pieces[index + 1];
    const clause = {
      text,
      body,
      isAnothers,
      setting: index === pieces.length - 2 ? `${setting} ${proviso}` : setting,
      detail: next && /[:(—]/.test(next.joint) ? next.text : '',
      predicate: found
        ? { verb: baseOf(word) ?? word, rest: words.slice(word.length + 1), tense: found.tense }
        : passive(body),
    };
    if (!stated && SETS_SCENE.test(body)) setting += ` ${body}`;
    previous = { body, frame: found };
    return clause;
  });
}

const firstWord = (text: string) => /^[\w-]*(?![./]\w)(?![\w-])/.exec(text)?.[0] ?? '';

// A comma or "and" also joins nouns, so a piece that cannot start a clause stays with the one before it.
function split(sentence: string): Piece[] {
  const parts = sentence.split(JOINT);
  const pieces: Piece[] = [];
  for (let i = 0; i < parts.length; i += 2) {
    const [joint, text, last] = [parts[i - 1] ?? '', parts[i] ?? '', pieces.at(-1)];
    const joinsNouns =
      last && /^,? (?:and |& )?$/.test(joint) && !startsClause(text) && `${last.text} `.replace(OPENER, '') !== '';
    if (joinsNouns) last.text += joint + text;
    else if (text !== '') pieces.push({ joint, text });
  }
  return pieces;
}

function startsClause(text: string): boolean {
  const body = text.replace(OPENER, '');
  const isVerb = /^[\w-]+ /.test(body) && (baseOf(firstWord(body)) !== undefined || /^\w+(?:ing|ed) /.test(body));
  return isVerb || STARTS_CLAUSE.test(body) || HEADLINE.test(body);
}

/** The frame of a clause that starts with its verb: that of the clause before, or a status line's. */
function impliedFrame(words: string, { joint, text }: Piece, section: Section, previous?: Previous): Frame | undefined {
  const word = firstWord(words);
  const isKnown = baseOf(word) !== undefined;
  const isSubject = HAS_OWN_VERB.test(words.replace(SUBORDINATE, '')) || PLURAL_SUBJECT.test(words);
  if (isSubject || SETS_SCENE.test(words) || (!isKnown && !/(?:ed|ing)$/.test(word))) return undefined;
  if (previous && /and|then|but|while|^, $/.test(joint)) {
    if (previous.frame && hasForm(word, previous.frame.form)) return previous.frame;
    const hasSubject = !previous.frame && /^(?!done|got|all|no )\S+ \S/.test(previous.body) && !passive(previous.body);
    const continues = hasForm(word, 'ing')
      ? EXPLAINS.test(previous.body) || /while/.test(joint)
      : joint !== ', ' || hasForm(word, 'base');
    if (hasSubject && continues) return undefined;
  }
  if (baseOf(word) === word) {
    if ((section === 'deeds' || /^now (?!you)/.test(text)) && !/\byour?\b/.test(words)) return NOTE_TO_SELF;
    if (!UNMARKED_PAST.test(words)) return undefined;
  }
  return NO_SUBJECT.find(({ form }) => hasForm(word, form) && (section !== 'plans' || form === 'past'));
}

/** Reads "the notes are saved" and "reminder set" as "save the notes" and "set reminder". */
function passive(text: string): Predicate | undefined {
  const full = PASSIVE.exec(text);
  const short = full ? null : HEADLINE.exec(text);
  const [subject, be = '', participle = '', rest = ''] = full
    ? full.slice(1)
    : [short?.[1], '', short?.[2], short?.[3]];
  const verb = baseOf(participle) ?? (/been/.test(be) ? participle : undefined);
  if (!subject || !verb || !hasForm(participle, 'past') || NOT_THE_SPEAKER.test(text) || SETS_SCENE.test(text))
    return undefined;
  const isGeneric =
    /^(?:an? |(?!the|your|both|all|my|th[eo]se|two|three|\d)[\w ]+[^su]s$)/.test(subject) && verb !== 'set';
  if (/^(?:is|are)$/.test(be) && (isGeneric || !RESULT.test(participle))) return undefined;
  return { verb, rest: `${subject.trim()} ${rest}`.trim(), tense: 'state' };
}
