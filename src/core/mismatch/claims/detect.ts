import { lacks } from './backing.ts';
import { CLAIM_KINDS, type ClaimKind, type Known } from './claim.ts';
import { gather } from './evidence.ts';
import { readClaims } from './read.ts';

export { CLAIM_KINDS, type ClaimKind, type Known };

/** A sentence that claims a kind of action which nothing backs. */
export type Mismatch = { kind: ClaimKind; sentence: string };

/** Finds what the prose claims and neither the actions nor the record back, at most once per kind. */
export function findMismatches(prose: string, actions: Readonly<Record<string, unknown>>, known: Known): Mismatch[] {
  const evidence = gather(prose, actions, known);
  const unbacked = readClaims(prose, known)
    .map((claim) => ({ ...claim, kind: lacks(claim, evidence) }))
    .filter(({ kind }) => kind);
  // "I'll fix it" and "I'll report back" would be kept by the action that is missing, so they are not a second fault.
  const definite = unbacked.filter(({ deed }) => deed !== 'edit' && deed !== 'follow_up');
  const faults = definite.length > 0 ? definite : unbacked;
  return CLAIM_KINDS.flatMap((kind) => {
    const claim = faults.find((fault) => fault.kind === kind);
    return claim ? [{ kind, sentence: claim.sentence }] : [];
  });
}
