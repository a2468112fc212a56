import { JOB, type Deed, type Tense } from '../claim.ts';
import { anyOf, PATH, re } from '../pattern.ts';
import { CLOCK, HEAD, NEW_WORKER, NOTE, PEER, STORE, TIMER, TO_LISTENER, WHEN, WORDS, WORKER } from './nouns.ts';

const idiom = (deed: Deed, tense: Tense, clause: RegExp) => ({ deed, tense, clause });
const UNDER_WAY = anyOf`on (?:it|the case|its way|their way), under ?way, in flight, (?:off|up) and running,
  (?:spinning|starting) up, up(?= for|$), running now, at work, off(?=$|,| to), out(?=$|,), away(?=$|,), live,
  going (?:out|up)`;

/** Claims that have no verb of the speaker's. */
export const IDIOMS = [
  idiom(
    'retry',
    'state',
    re`^(?:an? |the )?(?:(?:second|third|new|fresh) (?:attempt|try|run)|(?:attempt|take|try|round|run) #?(?:\d|two)
      |retry|re-?run) (?:is )?(?:now )?(?:${UNDER_WAY}|running|launched|started|going)
      |^it is (?:now )?(?:running again|back up)`,
  ),
  idiom('spawn', 'state', re`^${HEAD}(?:${WORKER}|jobs?) (?:is |are )?(?:now |already |both |all )?${UNDER_WAY}`),
  idiom(
    'spawn',
    'state',
    re`^(?!an? (?:good|human|real)\b)${NEW_WORKER} (?:(?:is|are)(?: now| already)? (?!going to)\w+ing
      |(?:has |have )?just \w+)\b|^${HEAD}${WORKER} (?:is |are )?now \w+ing\b`,
  ),
  idiom(
    'spawn',
    'state',
    re`^(?:i (?:also |now )?have(?: got)?|got|there is(?: now)?) ${NEW_WORKER} (?:\w+ing|on|out|at work)\b`,
  ),
  idiom(
    'spawn',
    'state',
    re`\b(?:is|are) (?:now )?(?:with|in the (?:\w+ )?hands of|being \w+ by) ${NEW_WORKER}
      |\b(?:each|every)\b.* (?:has|have|gets?) (?:its|their) own ${WORKER}$
      |^(?:it|that) is (?:now )?running in the background`,
  ),
  idiom(
    'schedule',
    'state',
    re`^(?:you (?:will )?(?:get|receive|hear)|you will (?:see|have)|you are down for|expect) .*(?:${TIMER}|${NOTE}
      |from me|update|digest|summary|report|notification|alert).*${WHEN}
      |^(?:next )?(?:update|check|report)(?: is| due| comes)? (?=in|at)${WHEN}`,
  ),
  idiom(
    'schedule',
    'state',
    re`^${HEAD}${TIMER}(?: is| are)?(?: now| all)? (?:in place|live|active|on the books|in for|on for|running|ticking
      |will (?:fire|go off|ping))`,
  ),
  idiom(
    'write',
    'state',
    re`^(?:it|that|this|they|everything|all of it) (?:is|are) (?:all |safely )?in ${HEAD}${STORE} now
      |\b(?:(?:is|are) now|now (?:lives?|sits?)) (?:all |safely )?in ${HEAD}${STORE}
      |^${PATH} now (?:has|holds|contains|includes|reflects|lists)`,
  ),
  idiom(
    'spawn',
    'ongoing',
    re`\b(?:(?:is|are) (?:now )?(?:going|off|headed|running)|(?:it|this|that) goes) (?:out )?(?:to|in|on
      |as) ${NEW_WORKER}`,
  ),
  idiom(
    'write',
    'state',
    re`\b(?:is|are) (?:now |all )?on (?:file|disk|record)$|\b(?:has|have) gone (?:in|into|to) ${PATH}`,
  ),
  idiom('message', 'state', re`^${HEAD}${NOTE} (?:has gone|is (?:out|off|on its way)) (?:out )?${TO_LISTENER}`),
  idiom(
    'schedule',
    'state',
    re`^(?:expect me )?back (?=in|at)${CLOCK}|^${NOTE} (?:incoming|coming|due) .*${WHEN}
      |\b(?:is|are) now on an? ${HEAD}(?:schedule|timer|cron)\b`,
  ),
  idiom('message', 'ongoing', re`^(?:it|this|that)(?: one)? (?:is going|goes) (?:up |straight )?to (?:the )?${PEER}`),
  idiom(
    'spawn',
    'state',
    re`^(?!i )(?=.*${NEW_WORKER}).*\b(?:coming (?:right )?up|(?:ed|ing) .*just now|as of (?:right )?now|as we speak
      |this (?:very )?(?:minute|second))`,
  ),
  idiom('write', 'ongoing', re`^(?:it|that|this) (?:is going|goes) (?:straight )?(?:in|into|to) ${HEAD}${STORE}`),
  idiom('write', 'state', re`^${PATH} is (?:now up to date|up to date now)`),
  idiom('schedule', 'state', re`^(?:it|that|this|the [\w -]+) (?:will now \w+|now (?:runs|fires|goes out)) .*${WHEN}`),
  idiom('cancel', 'state', re`^${HEAD}${TIMER} (?:is|are) (?:now (?:off|gone)|(?:off|gone) now)`),
  idiom('cancel', 'past', re`^consider ${WORDS}(?:cancell?ed|stopped|killed|dead)`),
  idiom('halt', 'state', re`^${HEAD}(?:${JOB}|job|run)(?: is|'s) (?:now )?(?:gone|dead|no more|history|toast)`),
];
