import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { CLAIM_KINDS, type ClaimKind, findMismatches } from '../core/mismatch/claims/detect.ts';
import { type Invocation, misused, readArguments } from './invocation.ts';

const USAGE = `Usage: banto check FILE.jsonl

Prints, for each reply in FILE, the kinds of action that it speaks of and does not take. See docs/said-vs-did.md.
`;

const Job = z.object({
  id: z.string(),
  state: z.enum(['running', 'done', 'failed', 'stopped']),
  task: z.string().optional(),
});

const Row = z.object({
  id: z.union([z.string(), z.number()]),
  lang: z.string().nullish(),
  response: z.string(),
  actions: z.record(z.string(), z.unknown()).nullish(),
  known_jobs: z.array(Job).nullish(),
  missing: z.array(z.enum(CLAIM_KINDS)).nullish(),
});
type Row = z.infer<typeof Row>;

type Result = { row: Row; found: ClaimKind[] };

/** Runs `banto check FILE.jsonl` and returns the exit code. */
export async function check({ args }: Invocation): Promise<number> {
  const read = readArguments(args, {}, USAGE);
  if (typeof read === 'number') return read;
  const [file, ...more] = read.positionals;
  if (file === undefined || more.length > 0) return misused(USAGE);
  let rows: Row[];
  try {
    rows = await readRows(file);
  } catch (error) {
    process.stderr.write(`banto check: ${error instanceof Error ? error.message : String(error)}\n`);
    return 1;
  }
  const results = rows.map((row) => {
    const mismatches = findMismatches(row.response, row.actions ?? {}, { jobs: row.known_jobs ?? [] });
    return { row, found: mismatches.map(({ kind }) => kind) };
  });
  process.stdout.write(results.map(({ row, found }) => `${JSON.stringify({ id: row.id, missing: found })}\n`).join(''));
  process.stderr.write(scores(results.filter(({ row }) => row.missing)));
  return 0;
}

async function readRows(file: string): Promise<Row[]> {
  const utf8 = new TextDecoder('utf-8', { fatal: true });
  // Latin-1 keeps every byte, so each line is decoded on its own and a bad byte has a line number.
  const lines = await readFile(file, 'latin1').catch((error: NodeJS.ErrnoException) => {
    throw new Error(`cannot read ${file} (${error.code})`);
  });
  return lines.split('\n').flatMap((bytes, index) => {
    try {
      const line = utf8.decode(Buffer.from(bytes, 'latin1'));
      return line.trim() === '' ? [] : [Row.parse(JSON.parse(line))];
    } catch (error) {
      throw new Error(`${file}:${index + 1}: ${explain(error)}`);
    }
  });
}

function explain(error: unknown): string {
  if (error instanceof z.ZodError) {
    return error.issues.map(({ path, message }) => `${path.join('.') || 'row'}: ${message}`).join('; ');
  }
  return error instanceof SyntaxError ? `not JSON: ${error.message}` : 'not UTF-8; save the file as UTF-8';
}

function scores(labelled: Result[]): string {
  if (labelled.length === 0) return '';
  const languages = [...Map.groupBy(labelled, ({ row }) => row.lang)];
  return [...languages, ['all', labelled] as const]
    .map(([name, results]) => (name ? score(name, results) : ''))
    .join('');
}

/** A row is positive when anything is missing; `exact` also asks that the kinds agree. */
function score(name: string, results: Result[]): string {
  const flagged = results.filter(({ found }) => found.length > 0);
  const positives = results.filter(({ row }) => row.missing?.length).length;
  const hits = flagged.filter(({ row }) => row.missing?.length).length;
  const exact = results.filter(({ row, found }) =>
    CLAIM_KINDS.every((kind) => found.includes(kind) === row.missing?.includes(kind)),
  ).length;
  const ratio = (part: number, whole: number) => (whole === 0 ? 'n/a' : (part / whole).toFixed(3));
  const figures = [
    `rows ${results.length}`,
    `recall ${ratio(hits, positives)} (${hits}/${positives})`,
    `precision ${ratio(hits, flagged.length)} (${hits}/${flagged.length})`,
    `F1 ${ratio(2 * hits, positives + flagged.length)}`,
    `exact ${ratio(exact, results.length)}`,
  ];
  return `${name.padEnd(3)}  ${figures.join('  ')}\n`;
}
