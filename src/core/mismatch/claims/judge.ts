import { isBacked } from './backing.ts';
import { CLAIM_KINDS, type Claim, type Known, type Said } from './claim.ts';
import { classify, type Weights } from './classifier.ts';
import { addUp, claimOf } from './deeds.ts';
import { gather, type Evidence } from './evidence.ts';
import { readClauses } from './read.ts';

/** The weights of each language, and how likely a claim must be to count. */
export type Model = Record<Said['language'], Weights> & { threshold: number };

/** Lists the claims of a reply that nothing backs. */
export function unbackedClaims(
  prose: string,
  actions: Readonly<Record<string, unknown>>,
  known: Known,
  model: Model,
): Claim[] {
  const evidence = gather(prose, actions, known);
  const claims = readClauses(prose, known)
    .filter(({ isHedged, isFollowUp }) => !isHedged || isFollowUp)
    .flatMap((said) => claimsOf(said, evidence, model));
  const unbacked = addUp(claims).filter((claim) => !isBacked(claim, evidence));
  // "I'll fix it" and "I'll report back" would be kept by the action that is missing, so they are not a second fault.
  const definite = unbacked.filter(({ deed }) => deed !== 'edit' && deed !== 'follow_up');
  return definite.length > 0 ? definite : unbacked;
}

function claimsOf(said: Said, evidence: Evidence, model: Model): Claim[] {
  const chances = said.isHedged ? [] : classify(said.features, model[said.language]);
  const ranked = CLAIM_KINDS.map((kind, index) => ({ kind, chance: chances[index] ?? 0 }));
  const [first, second] = ranked.sort((a, b) => b.chance - a.chance);
  if (!first || first.chance < model.threshold) return said.isFollowUp ? [claimOf(said, 'schedule')] : [];
  // A clause that may mean either of two kinds is taken for the one that the reply does.
  const isOther = second && second.chance > first.chance / 2 && evidence.done(second.kind) > evidence.done(first.kind);
  return [claimOf(said, isOther ? second.kind : first.kind)];
}
