import { normalize } from 'node:path';
import { contains, type Finding, type Scope, type Target } from '../../core/plan/scope.ts';
import type { Places } from '../places.ts';
import { inGit } from './declared.ts';
import { pathFrom, valuesIn, type Visit } from './reach.ts';
import type { Write } from './read/notes.ts';
import { display, isKnown, knownStart, UNKNOWN } from './text.ts';

/** Devices and temporary files. */
const SCRATCH_PLACE = /^(\/private)?\/(dev|proc|tmp|var\/tmp|var\/folders)(\/|$)/;
/** An address, another machine or a Windows drive. */
const ELSEWHERE = /^([a-z][\w+.-]*:\/\/|[\w.-]+@[\w.-]+:|[\w.-]+:[/~\\])/i;
const WILDCARD = /\*|\{[^{},]*,[^{}]*\}/g;
const MAX_PATHS = 1000;

type Declared = Pick<Scope, 'writes' | 'edits' | 'repo'>;
type Attempt = { path: string; write: Write; at: string; byScript: boolean };

/** The places that a job's texts would write, beyond those that it declares. */
export async function findWrites(visits: Visit[], declared: Declared, places: Places): Promise<Finding[]> {
  const attempts = attemptsIn(visits)
    .take(MAX_PATHS + 1)
    .toArray();
  const judged = await Promise.all(attempts.slice(0, MAX_PATHS).map((attempt) => judge(attempt, places)));
  const targets = judged.flatMap((finding, index) =>
    finding && 'target' in finding && attempts[index]?.write.shape !== 'mkdir' ? [finding.target] : [],
  );
  const changeable = declared.repo ? [...declared.edits, declared.repo] : declared.edits;
  const found = judged.filter((finding, index): finding is Finding => {
    const attempt = attempts[index];
    if (!finding || !attempt) return false;
    if (!('target' in finding)) return attempt.write.shape !== 'mkdir';
    const holds = (inner: Target) => contains(finding.target, inner);
    if (attempt.write.shape === 'mkdir' && [...targets, ...declared.writes].some(holds)) return false;
    // "Save it in jobs/<id>/" speaks of the job's own folder, not of every job's.
    if (!attempt.byScript && !isKnown(attempt.path) && declared.writes.some(holds)) return false;
    // `writes` are for new files, so they do not cover a change to one that exists.
    const covering = finding.kind === 'edit' ? changeable : [...changeable, ...declared.writes];
    return !covering.some((outer) => contains(outer, finding.target));
  });
  const beyond = attempts[MAX_PATHS];
  return beyond ? [...found, { kind: 'unknown', what: display(beyond.path), why: 'too-large', at: beyond.at }] : found;
}

function* attemptsIn(visits: Visit[]): Generator<Attempt> {
  for (const { source, cwd, depth } of visits) {
    const values = (text: string) => valuesIn(text, source, visits);
    for (const write of source.notes.clues) {
      if (write.kind !== 'write') continue;
      const { when } = write;
      if (when && !values(when.text).some((text) => when.matches.test(text))) continue;
      const [folder = ''] = values(write.cwd);
      const into = write.into && values(write.into).join(UNKNOWN).replace(WILDCARD, UNKNOWN);
      for (const text of values(write.path)) {
        if (text === '' || text === '-') continue;
        const path = ELSEWHERE.test(text) ? text : pathFrom(cwd, folder, text).replace(WILDCARD, UNKNOWN);
        yield { path, write: { ...write, into }, at: `${source.label}:${write.line}`, byScript: depth > 0 };
      }
    }
  }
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
