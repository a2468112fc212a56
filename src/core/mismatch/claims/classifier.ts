import { CLAIM_KINDS } from './claim.ts';

/** For each feature, one letter a weight: for each kind, for no kind, and for whether the speaker commits at all. */
export type Weights = ReadonlyMap<string, string>;

/** How many weights a feature has. */
export const WIDTH = CLAIM_KINDS.length + 2;

// The letter O is zero, and each step through ASCII is one unit.
const ZERO = 79;
const UNIT = 0.03;
const MOST = 47;

/** Rounds a feature's weights to their letters. */
export function pack(weights: readonly number[]): string {
  const steps = weights.map((weight) => Math.max(-MOST, Math.min(MOST, Math.round(weight / UNIT))));
  return String.fromCharCode(...steps.map((step) => ZERO + step));
}

/** Reads lines that each hold a feature's letters and then the feature. */
export function unpack(lines: readonly string[]): Weights {
  return new Map(lines.map((line) => [line.slice(WIDTH), line.slice(0, WIDTH)]));
}

/** The sums before any feature is seen: most clauses claim nothing, so unknown words must not tip one over. */
export const PRIOR: readonly number[] = [...CLAIM_KINDS.map(() => 0), 3, -1];

/** Turns summed weights into the chance that the speaker commits, and the shares of the kinds and of no kind. */
export function activate(sums: readonly number[]): { commits: number; shares: number[] } {
  const scores = sums.slice(0, -1);
  const top = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - top));
  const total = powers.reduce((sum, power) => sum + power);
  return { commits: 1 / (1 + Math.exp(-(sums.at(-1) ?? 0))), shares: powers.map((power) => power / total) };
}

/** The chance that a clause with these features claims each of `CLAIM_KINDS`. */
export function classify(features: readonly string[], weights: Weights): number[] {
  const sums = [...PRIOR];
  for (const feature of new Set(features)) {
    const row = weights.get(feature);
    if (row) for (let i = 0; i < WIDTH; i++) sums[i] = (sums[i] ?? 0) + (row.charCodeAt(i) - ZERO) * UNIT;
  }
  const { commits, shares } = activate(sums);
  return shares.slice(0, -1).map((share) => commits * share);
}
