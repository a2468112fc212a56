import { type FileStatus, type FileVerdict, LISTED, type Trespass, type Verdict } from '../../core/job/verdict.ts';
import { firstBy } from '../disk/pace.ts';
import { type Site, spell } from '../site.ts';

/** A line of a verdict, with real paths. */
export type Row = Omit<FileVerdict, 'savedAs'> & {
  /** Where the file went. */
  at?: string;
  /** The path is a job's words, and no real place. */
  asWritten?: true;
  /** The change is on the job's branch, which lists it. It is a line of the verdict only when claimed. */
  onBranch?: true;
};

const ORDER: FileStatus[] = [
  'deleted',
  'missing',
  'empty',
  'unchanged',
  'refused',
  'kept',
  'verified',
  'appended',
  'unclaimed',
];
const FAILED: FileStatus[] = ['missing', 'empty', 'unchanged', 'refused'];

/** Trespasses as a verdict lists them. */
export async function listTrespasses(all: Trespass[]): Promise<Pick<Verdict, 'trespasses' | 'trespassCount'>> {
  return { trespasses: await firstBy(all, LISTED, ({ path }) => path), trespassCount: all.length };
}

/** Counts every row and lists those that matter most. */
export async function verdictOf(site: Site, rows: Row[], trespasses: Trespass[]): Promise<Verdict> {
  const counts: Verdict['counts'] = {};
  for (const { status } of rows) counts[status] = (counts[status] ?? 0) + 1;
  const rank = (row: Row) => `${ORDER.indexOf(row.status)}${row.claimed ? 0 : 1}${row.clash ? 0 : 1}${row.path}`;
  const listed = await firstBy(rows, LISTED, rank);
  const files = listed.map(({ path, status, claimed, bytes, at, clash, why, asWritten }) => ({
    path: asWritten ? path : spell(site, path),
    status,
    claimed,
    ...(bytes !== undefined && { bytes }),
    ...(at !== undefined && at !== path && { savedAs: spell(site, at) }),
    ...(clash && { clash }),
    ...(why && { why }),
  }));
  const failedClaims = rows.filter((row) => row.claimed && FAILED.includes(row.status)).length;
  return { files, counts, failedClaims, ...(await listTrespasses(trespasses)) };
}
