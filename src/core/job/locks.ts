import { type Scope, shown } from '../plan/scope.ts';
import { Tree } from '../plan/tree.ts';
import type { Settings } from '../settings.ts';

/** Something that one job has at a time. Two locks clash when the path of one contains that of the other. */
type Lock = { kind: 'edits' | 'resource' | 'sheet'; what: string; path: string[] };

/** Somebody in the way, and the narrower of the two locks that meet. */
export type Clash<T> = { rival: T; lock: Lock; turn: number };

function locksOf(settings: Settings, { resources, sheets, edits }: Scope): Lock[] {
  const isExclusive = (name: string) => settings.resources.some((each) => each.name === name && each.exclusive);
  const lock = (kind: Lock['kind'], what: string, steps: string[]) => ({ kind, what, path: [kind, ...steps] });
  return [
    ...resources.filter(isExclusive).map((name) => lock('resource', name, [name])),
    // An unnamed tab could be any tab.
    ...sheets.map(({ id, tab }) =>
      tab === undefined ? lock('sheet', id, [id]) : lock('sheet', `${id} / ${tab}`, [id, tab]),
    ),
    ...edits.map((target) => lock('edits', shown(target), target.key.split('/'))),
  ];
}

/** Those who have locks, or want them. */
export class Claimants<T> {
  private readonly settings: Settings;
  private readonly tree = new Tree<Clash<T>>();
  private turns = 0;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  /**
   * Adds a claimant, and gives its clashes with those before it, in the order in which they came. Of those with the very
   * same lock, later claimants no longer meet the ones that it `hides`, which keeps a long line from meeting pair by pair.
   */
  add(scope: Scope, claimant: T, hides?: (clash: Clash<T>) => boolean): Clash<T>[] {
    const locks = locksOf(this.settings, scope);
    const clashes: Clash<T>[] = [];
    for (const lock of locks) {
      for (const other of this.tree.touching(lock.path))
        clashes.push(other.lock.path.length < lock.path.length ? { ...other, lock } : other);
    }
    const turn = this.turns++;
    for (const lock of locks) {
      const same = this.tree.at(lock.path);
      if (hides) same.items = same.items.filter((clash) => !hides(clash));
      same.items.push({ rival: claimant, lock, turn });
    }
    return clashes.sort((a, b) => a.turn - b.turn);
  }
}
