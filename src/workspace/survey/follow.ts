import { basename, dirname } from 'node:path';
import type { Finding } from '../../core/plan/scope.ts';
import { inSlice } from '../disk/pace.ts';
import { memo } from '../memo.ts';
import type { Place, Places } from '../places.ts';
import { pathFrom, valuesIn, type Visit } from './reach.ts';
import { type Clue, type ScriptUse, SETTINGS_NAME } from './read/notes.ts';
import type { Source, Sources } from './sources.ts';
import { display, isKnown, parentOf } from './text.ts';

/** How many scripts deep calls and imports are followed; a script that the prompt or the soul names is the first. */
const MAX_DEPTH = 5;

/** How many scripts are read for one job. */
const MAX_SCRIPTS = 100;

/** How many scripts that cannot be read are named, before the search is given up. */
const MAX_UNKNOWN = 200;

type Unknown = Extract<Finding, { kind: 'unknown' }>;

/** What the jobs of one survey have in common. */
export type Common = {
  places: Places;
  sources: Sources;
  /** Where each use of a script led, for the jobs that follow the same caller. */
  located: Map<string, Promise<Place | 'missing' | 'unreadable'>>;
};

/** `folders` are the job's declared ones, where a script is looked for last. */
type Context = Common & { folders: string[] };

const tidyFolder = (path: string) => path.replace(/^\.\/?$/, '');

/** Follows a prompt and a soul to the scripts that they name, and those to theirs, nearest first. */
export async function follow(start: Source[], context: Context): Promise<{ visits: Visit[]; unknown: Unknown[] }> {
  const visits: Visit[] = start.map((source) => ({ source, cwd: '', depth: 0 }));
  const seen = new Set<string>();
  const unknown: Unknown[] = [];
  const created = new Set(start.flatMap((source) => [...source.notes.created]));

  async function visitScript(
    caller: Visit,
    use: ScriptUse,
    path: string,
    cwd: string,
  ): Promise<Unknown['why'] | undefined> {
    if (!isKnown(path)) return use.optional ? undefined : 'computed';
    const place = await locate(use, path, cwd, caller, context);
    if (place === 'missing' && created.has(basename(path))) return undefined;
    if (typeof place === 'string') return use.optional ? undefined : place;
    const key = [place.real, cwd, use.task].join('\0');
    if (seen.has(key)) return undefined;
    if (caller.depth >= MAX_DEPTH) return 'too-deep';
    if (seen.size >= MAX_SCRIPTS) return 'too-large';
    seen.add(key);
    const source = await context.sources.script(place, use);
    if (source === 'program') return use.optional ? undefined : 'unreadable';
    if (typeof source === 'string') return source;
    // A task runs in the folder of its package.json or Makefile, wherever that was found.
    const runsIn = use.task === undefined ? cwd : tidyFolder(dirname(place.target.path));
    visits.push({ source, cwd: runsIn, depth: caller.depth + 1 });
    return source.garbled ? 'unreadable' : undefined;
  }

  async function visitClue(caller: Visit, clue: Clue & ScriptUse): Promise<void> {
    const [folder = ''] = valuesIn(clue.cwd, caller.source, visits);
    const cwd = folder ? tidyFolder(pathFrom(caller.cwd, folder)) : caller.cwd;
    for (const path of valuesIn(clue.path, caller.source, visits)) {
      const isSettings = clue.format === 'settings';
      if (isSettings && !SETTINGS_NAME.test(path)) continue;
      const why = await visitScript(caller, clue, path, cwd);
      // What depends on settings that were not read is reported where it is used.
      if (!why || isSettings) continue;
      const what = display(pathFrom(path + (clue.endings?.[0] ?? '')));
      unknown.push({ kind: 'unknown', what, why, at: `${caller.source.label}:${clue.line}` });
    }
  }

  for (const visit of visits) {
    const uses = visit.source.notes.clues.filter((clue) => clue.kind === 'script');
    for (const clue of uses) if (unknown.length < MAX_UNKNOWN) await inSlice(() => visitClue(visit, clue));
  }
  return { visits, unknown };
}

function locate(use: ScriptUse, path: string, cwd: string, caller: Visit, context: Context) {
  const { file } = caller.source.notes;
  const beside = file ? [parentOf(file)] : context.folders;
  const folders = use.imported ? [...beside, cwd] : [cwd, ...beside, ''];
  const endings = use.endings ?? [''];
  return memo(context.located, JSON.stringify([folders, path, endings]), async () => {
    let result: 'missing' | 'unreadable' | undefined;
    for (const folder of new Set(folders)) {
      const base = pathFrom(folder, path);
      for (const ending of isKnown(base) ? endings : []) {
        const place = await context.places.resolve(base + ending, { literal: true });
        if (place.ok && place.exists && place.target.kind === 'file') return place;
        result ??= place.ok ? 'missing' : 'unreadable';
      }
    }
    return result ?? 'missing';
  });
}
