import { CLAIM_KINDS, type ClaimKind, type Known } from './claim.ts';
import { unpack, type Weights } from './classifier.ts';
import { unbackedClaims, type Model } from './judge.ts';
import weights from './weights.json' with { type: 'json' };

export { CLAIM_KINDS, type ClaimKind, type Known };

/** A sentence that claims a kind of action which nothing backs. */
export type Mismatch = { kind: ClaimKind; sentence: string };

const unpacked: { en?: Weights; ja?: Weights } = {};

/** The shipped model. Its threshold is low because a missed claim costs more than a second look at a true one. */
export const MODEL: Model = {
  get en() {
    return (unpacked.en ??= unpack(weights.en));
  },
  get ja() {
    return (unpacked.ja ??= unpack(weights.ja));
  },
  threshold: 0.3,
};

/** Finds what the prose claims and neither the actions nor the record back, at most once per kind. */
export function findMismatches(prose: string, actions: Readonly<Record<string, unknown>>, known: Known): Mismatch[] {
  const faults = unbackedClaims(prose, actions, known, MODEL);
  return CLAIM_KINDS.flatMap((kind) => {
    const claim = faults.find((fault) => fault.kind === kind);
    return claim ? [{ kind, sentence: claim.sentence }] : [];
  });
}
