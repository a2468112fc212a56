import { answerReplace } from '../conversation/file-actions.ts';
import { answerSetAside } from '../conversation/halt.ts';
import { tellNo } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import { answerMerge } from '../job/merge.ts';
import { answerRecheck } from '../job/recheck.ts';
import { answerResume } from '../job/resume.ts';
import { answerAlert } from '../mismatch/alert.ts';
import { today } from '../model/budget.ts';
import { trustCredentials } from '../model/outage.ts';
import { answerGoOn } from '../oversight/chain.ts';
import { answerPatch } from '../oversight/patch.ts';
import { answerPlan } from '../plan/approve.ts';
import { brainOf } from '../roster.ts';
import { endDoubt } from '../worker/remote.ts';
import type { Choice } from './choice.ts';
import { card, openCards, postWithRef } from './outbox.ts';
import { isOpen, type Post } from './post.ts';
import { subjectOf } from './subject.ts';

/** The first owner's answer decides. Of answers found together, after a gap, the most careful one does. */
export function answered(d: Decision, { ref, answers }: InputOf<'answered'>): void {
  const post = postWithRef(d.state, ref);
  if (!post || !isOpen(post)) return;
  const valid = answers.filter(
    ({ user, choice }) => d.state.settings.owners.includes(user) && post.choices.includes(choice),
  );
  const [first] = (['no', 'yes', 'always'] as const).flatMap((choice) =>
    valid.filter((answer) => answer.choice === choice),
  );
  if (first) decideCard(d, post, first.choice, first.user);
}

/** Closes a card and carries out the choice. A `reason` comes with a no that was given as a reply. */
export function decideCard(d: Decision, { id, notice }: Post, choice: Choice, by: string, reason?: string): void {
  const yes = choice !== 'no';
  const subject = `the ${notice.kind} card (${subjectOf(notice)})`;
  d.record({
    type: 'card.closed',
    post: id,
    answer: { choice, by, at: d.now },
    summary: `${yes ? 'Yes' : 'No'} to ${subject}`,
  });
  switch (notice.kind) {
    // These take the reason to the agent that asked.
    case 'plan':
      return answerPlan(d, notice, choice, by, reason);
    case 'patch':
      return answerPatch(d, notice, yes, reason);
    case 'merge':
      return answerMerge(d, notice, yes, reason);
    case 'replace':
      return answerReplace(d, notice, yes, reason);

    case 'alert':
      answerAlert(d, notice, yes);
      break;
    case 'go-on':
      answerGoOn(d, notice, yes);
      break;
    case 'recheck':
      answerRecheck(d, notice.job, yes);
      break;
    case 'resume':
      answerResume(d, notice.job, yes);
      break;
    case 'doubt':
      if (yes) endDoubt(d, notice.claim);
      break;
    case 'set-aside':
      answerSetAside(d, notice, yes);
      break;
    case 'credentials':
      trustCredentials(d);
      break;
    case 'daily-cap':
      if (yes) d.record({ type: 'cap.raised', day: today(d.state, d.now), more: notice.more });
      break;
    default:
  }
  const brain = brainOf(d.state.settings);
  if (reason === undefined || !brain) return;
  const to = notice.kind === 'alert' ? notice.address : { agent: brain.id, room: 'main' as const };
  tellNo(d, to, `The owner said no to ${subject}.`, reason);
}

/** Silence is never consent, and nor is deleting the card: it is posted again. */
export function deleted(d: Decision, { ref }: InputOf<'deleted'>): void {
  const post = postWithRef(d.state, ref);
  if (post && isOpen(post)) repost(d, post);
}

/** Cards that were made while there was no Discord are posted once there is. */
export function repostUnseen(d: Decision): void {
  if (d.state.settings.mainChannel === undefined) return;
  for (const post of openCards(d.state)) if (post.shown?.refs.length === 0) repost(d, post);
}

function repost(d: Decision, post: Post): void {
  d.record({ type: 'card.closed', post: post.id, answer: { withdrawn: 'replaced' } });
  card(d, post.notice, post.choices);
}
