import { activate, pack, PRIOR, WIDTH, type Weights } from '../../src/core/mismatch/claims/classifier.ts';
import type { Example } from './examples.ts';

const EPOCHS = 14;
const RATE = 0.08;
// Hiding features at random makes each one carry weight of its own, which is what new wording needs.
const DROPOUT = 0.4;
const LEAST_SEEN = 2;
// About 190 KB a language.
const KEPT = 9000;
// A hedged clause is never classified, so the words of its deed must not take all the blame for it.
const HEDGE = 3;
const GATE = WIDTH - 1;

/** Learns the weights of one language by AdaGrad. The same examples always give the same weights. */
export function fit(all: Example[], language: string): Weights {
  const examples = all.filter(({ clauses }) => clauses.some((said) => said.language === language));
  const seen = new Map<string, number>();
  for (const { features } of examples.flatMap(({ clauses }) => clauses)) {
    for (const feature of new Set(features)) seen.set(feature, (seen.get(feature) ?? 0) + 1);
  }
  const common = [...seen.keys()].filter((feature) => seen.get(feature) >= LEAST_SEEN);
  const first = descend(examples, common);
  // The features that matter most are learnt again, so that they make up for those that are left out.
  const worth = (feature) => Math.hypot(...first.get(feature)) * seen.get(feature) ** 0.25;
  const ranked = common.map((feature) => ({ feature, worth: worth(feature) })).sort((a, b) => b.worth - a.worth);
  const kept = ranked.slice(0, KEPT).map(({ feature }) => feature);
  return new Map([...descend(examples, kept.sort())].map(([feature, row]) => [feature, pack(row)]));
}

function descend(examples: Example[], features: string[]): Map<string, number[]> {
  const offsets = new Map(features.map((feature, index) => [feature, index * WIDTH]));
  const data = examples.map(({ clauses, labels }) => ({
    labels,
    priors: clauses.map(({ isHedged }) => PRIOR.with(GATE, PRIOR[GATE] - (isHedged ? HEDGE : 0))),
    clauses: clauses.map((said) => [...new Set(said.features)].flatMap((each) => offsets.get(each) ?? [])),
  }));
  const weights = new Float64Array(features.length * WIDTH);
  const squares = new Float64Array(weights.length).fill(0.1);
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const order = data.map((example) => ({ ...example, key: random() })).sort((a, b) => a.key - b.key);
    for (const { clauses, labels, priors } of order) {
      const shown = clauses.map((clause) => clause.filter(() => random() >= DROPOUT));
      const outputs = shown.map((clause, index) => {
        const sums = [...priors[index]];
        for (const at of clause) for (let i = 0; i < WIDTH; i++) sums[i] += weights[at + i] / (1 - DROPOUT);
        return activate(sums);
      });
      slopes(outputs, labels).forEach((slope, index) => {
        for (let i = 0; i < WIDTH; i++) {
          if (Math.abs(slope[i]) < 1e-3) continue;
          for (const at of shown[index]) {
            squares[at + i] += slope[i] ** 2;
            weights[at + i] -= (RATE * slope[i]) / Math.sqrt(squares[at + i]);
          }
        }
      });
    }
  }
  return new Map([...offsets].map(([feature, at]) => [feature, [...weights.subarray(at, at + WIDTH)]]));
}

/** The slope of the log loss at each clause's sums, where a kind is claimed if any one clause claims it. */
function slopes(outputs: ReturnType<typeof activate>[], labels: Example['labels']): number[][] {
  const result = outputs.map(() => Array(WIDTH).fill(0));
  labels.forEach((label, kind) => {
    const chances = outputs.map(({ commits, shares }) => Math.min(commits * shares[kind], 1 - 1e-9));
    const byNone = chances.reduce((product, chance) => product * (1 - chance), 1);
    for (const index of 'none' in label ? label.none : chances.keys()) {
      const { commits, shares } = outputs[index];
      const odds = chances[index] / (1 - chances[index]);
      const pull = 'none' in label ? odds : (-odds * byNone) / (1 - byNone + 1e-12);
      shares.forEach((share, i) => (result[index][i] += pull * (Number(i === kind) - share)));
      result[index][GATE] += pull * (1 - commits);
    }
  });
  return result;
}
