import { normalize } from 'node:path';
import { contains, type Finding, type Scope, type Target } from '../../core/plan/scope.ts';
import { inSlice } from '../disk/pace.ts';
import type { Places } from '../places.ts';
import { inGit } from './declared.ts';
import { pathFrom, valuesIn, type Visit } from './reach.ts';
import type { Clue, Write } from './read/notes.ts';
import { display, isKnown, knownStart, UNKNOWN } from './text.ts';

/** Devices and temporary files. */
const SCRATCH_PLACE = /^(\/private)?\/(dev|proc|tmp|var\/tmp|var\/folders)(\/|$)/;
/** An address, another machine or a Windows drive. */
const ELSEWHERE = /^([a-z][\w+.-]*:\/\/|[\w.-]+@[\w.-]+:|[\w.-]+:[/~\\])/i;
/** A glob, or a part of a name that the program fills in, as in `frame%04d.png` and `%(title)s.mp4`. */
const WILDCARD = /\*|\{[^{},]*,[^{}]*\}|%\d*d|%\(\w+\)s/g;
const MAX_PATHS = 1000;

type Declared = Pick<Scope, 'writes' | 'edits' | 'repo'>;
type Attempt = { path: string; write: Write; at: string; byScript: boolean };
type Judged = { attempt: Attempt; finding: Finding };

/** The places that a job's texts would write, beyond those that it declares. */
export async function findWrites(visits: Visit[], declared: Declared, places: Places): Promise<Finding[]> {
  const attempts = await attemptsIn(visits);
  const judged: Judged[] = [];
  for (const attempt of attempts.slice(0, MAX_PATHS)) {
    const finding = await inSlice(() => judge(attempt, places));
    if (finding) judged.push({ attempt, finding });
  }
  const written = judged.flatMap(({ attempt, finding }) =>
    'target' in finding && attempt.write.shape !== 'mkdir' ? [finding.target] : [],
  );
  const found: Finding[] = [];
  for (const one of judged) if (await inSlice(() => isNews(one, written, declared))) found.push(one.finding);
  const beyond = attempts[MAX_PATHS];
  return beyond ? [...found, { kind: 'unknown', what: display(beyond.path), why: 'too-large', at: beyond.at }] : found;
}

/** Whether a finding adds to what the job declares and to the other places that it is seen to write. */
function isNews({ attempt, finding }: Judged, written: Target[], { writes, edits, repo }: Declared): boolean {
  const isMkdir = attempt.write.shape === 'mkdir';
  if (!('target' in finding)) return !isMkdir;
  const holds = (inner: Target) => contains(finding.target, inner);
  if (isMkdir && (written.some(holds) || writes.some(holds))) return false;
  // "Save it in jobs/<id>/" speaks of the job's own folder, not of every job's.
  if (!attempt.byScript && !isKnown(attempt.path) && writes.some(holds)) return false;
  // `writes` are for new files, so they do not cover a change to one that exists.
  const covering = [...edits, ...(repo ? [repo] : []), ...(finding.kind === 'edit' ? [] : writes)];
  return !covering.some((outer) => contains(outer, finding.target));
}

/** The writes of all the texts, up to the first that is one too many. */
async function attemptsIn(visits: Visit[]): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  for (const visit of visits) {
    for (const clue of visit.source.notes.clues) {
      if (clue.kind === 'write') attempts.push(...(await inSlice(() => attemptsOf(clue, visit, visits))));
      if (attempts.length > MAX_PATHS) return attempts;
    }
  }
  return attempts;
}

function attemptsOf(write: Clue & Write, { source, cwd, depth }: Visit, visits: Visit[]): Attempt[] {
  const values = (text: string) => valuesIn(text, source, visits);
  const { when } = write;
  if (when && !values(when.text).some((text) => when.matches.test(text))) return [];
  const [folder = ''] = values(write.cwd);
  const into = write.into && values(write.into).join(UNKNOWN).replace(WILDCARD, UNKNOWN);
  return values(write.path)
    .filter((text) => text !== '' && text !== '-')
    .map((text) => ({
      path: ELSEWHERE.test(text) ? text : pathFrom(cwd, folder, text).replace(WILDCARD, UNKNOWN),
      write: { ...write, into },
      at: `${source.label}:${write.line}`,
      byScript: depth > 0,
    }));
}

async function judge({ path, write, at, byScript }: Attempt, places: Places): Promise<Finding | undefined> {
  const computed: Finding = { kind: 'unknown', what: display(path), why: 'computed', at };
  const outside: Finding = { kind: 'outside', path: display(path), at };
  if (ELSEWHERE.test(path)) return outside;
  const exact = isKnown(path);
  const start = exact ? path : knownStart(path).slice(0, knownStart(path).lastIndexOf('/') + 1);
  if (start === '') return computed;
  let place = await places.resolve(start, { literal: true });
  if (SCRATCH_PLACE.test(normalize(start)) && !place.ok) return undefined;
  if (!place.ok) return place.outside ? outside : computed;
  const { into, shape } = write;
  if (exact && into && isKnown(into) && place.target.kind === 'folder') {
    place = await places.resolve(`${start}/${into}`, { literal: true });
    if (!place.ok) return place.outside ? outside : computed;
  }
  if (inGit(place.target)) return outside;
  if (shape === 'mkdir' && place.exists) return undefined;
  // The whole workspace is never granted on a guess.
  if (place.target.path === '.') return computed;
  const kind = place.exists || !exact || !shape ? place.target.kind : shape === 'file' ? 'file' : 'folder';
  return {
    kind: byScript && place.exists && kind === 'file' ? 'edit' : 'write',
    target: { ...place.target, kind },
    at,
  };
}
