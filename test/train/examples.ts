import { readdirSync, readFileSync } from 'node:fs';
import { isBacked } from '../../src/core/mismatch/claims/backing.ts';
import { CLAIM_KINDS, type ClaimKind, type Known, type Said } from '../../src/core/mismatch/claims/claim.ts';
import { claimOf } from '../../src/core/mismatch/claims/deeds.ts';
import { gather } from '../../src/core/mismatch/claims/evidence.ts';
import { readClauses } from '../../src/core/mismatch/claims/read.ts';

/** A labelled reply, in the format of `banto check`. */
export type Row = {
  lang: string;
  response: string;
  actions: Record<string, unknown>;
  known_jobs: Known['jobs'];
  missing: ClaimKind[];
  tag?: string;
};

/** Clauses of which, for each kind, either some claim it, or those at the places in `none` do not. */
export type Example = { clauses: Said[]; labels: ({ some: true } | { none: number[] })[] };

const FOLDER = new URL('../fixtures/said-vs-did/', import.meta.url);

/** The files to learn from: all but the held-out ones. */
export const SOURCES = readdirSync(FOLDER)
  .filter((name) => !name.startsWith('holdout'))
  .sort();

/** Reads a file of replies, or one of `kinds<TAB>sentence` lines, each of which is a reply with no actions. */
export function rowsOf(name: string): Row[] {
  const lines = readFileSync(new URL(name, FOLDER), 'utf8').trim().split('\n');
  return lines.map((line) => {
    if (name.endsWith('.jsonl')) return JSON.parse(line);
    const [label = '', response] = line.split('\t');
    const missing = CLAIM_KINDS.filter((kind) => label.split(',').includes(kind));
    if (!response || (missing.length === 0 && label !== 'none')) throw new Error(`${name}: bad line: ${line}`);
    return { lang: name.split('-')[1], response, actions: {}, known_jobs: [], missing };
  });
}

/** A label tells what is missing, not what is claimed, so it says nothing of a clause that would be backed anyway. */
export function exampleOf({ response, actions, known_jobs: jobs, missing, tag }: Row): Example {
  const clauses = readClauses(response, { jobs });
  const evidence = gather(response, actions, { jobs });
  const labels = CLAIM_KINDS.map((kind) => {
    if (missing.includes(kind) || (tag?.startsWith('match') && evidence.done(kind) > 0)) return { some: true } as const;
    const isUnbacked = (said: Said) => evidence.done(kind) === 0 && !isBacked(claimOf(said, kind), evidence);
    return { none: clauses.flatMap((said, index) => (isUnbacked(said) ? [index] : [])) };
  });
  return { clauses, labels };
}
