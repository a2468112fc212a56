import { type Scope, sameSheet, shown, touches } from '../plan/scope.ts';
import { Tree } from '../plan/tree.ts';
import type { Settings } from '../settings.ts';

export type Clash = { kind: 'edits' | 'resource' | 'sheet'; what: string };

const exclusive = ({ resources }: Settings, scope: Scope): string[] =>
  scope.resources.filter((name) => resources.some((each) => each.name === name && each.exclusive));

/** Why two scopes can't be in use at one time. */
export function clashes(settings: Settings, a: Scope, b: Scope): Clash[] {
  const found: Clash[] = [];
  for (const name of exclusive(settings, a))
    if (b.resources.includes(name)) found.push({ kind: 'resource', what: name });
  for (const sheet of a.sheets) {
    const other = b.sheets.find((each) => sameSheet(sheet, each));
    if (other) found.push({ kind: 'sheet', what: [sheet.id, sheet.tab ?? other.tab].filter(Boolean).join(' / ') });
  }
  for (const target of a.edits) {
    const other = b.edits.find((each) => touches(target, each));
    if (other) found.push({ kind: 'edits', what: shown(other.key.length > target.key.length ? other : target) });
  }
  return found;
}

/** A scope's locks as paths. Two scopes clash just when a path of one contains a path of the other. */
const locksOf = (settings: Settings, scope: Scope): string[][] => [
  ...exclusive(settings, scope).map((name) => ['resource', name]),
  ...scope.sheets.map(({ id, tab }) => (tab === undefined ? ['sheet', id] : ['sheet', id, tab])),
  ...scope.edits.map(({ key }) => ['edits', ...key.split('/')]),
];

type Claim<T> = { claimant: T; turn: number };

/** Those who have locks, or want them. */
export class Claimants<T> {
  private readonly settings: Settings;
  private readonly tree = new Tree<Claim<T>>();
  private turns = 0;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  add(scope: Scope, claimant: T): void {
    const claim = { claimant, turn: this.turns++ };
    for (const lock of locksOf(this.settings, scope)) this.tree.add(lock, claim);
  }

  /** Those that a scope clashes with, in the order in which they were added. */
  rivalsOf(scope: Scope): T[] {
    const claims = locksOf(this.settings, scope)
      .reduce<Claim<T>[]>((all, lock) => all.concat(this.tree.touching(lock)), [])
      .sort((a, b) => a.turn - b.turn);
    return claims.filter((claim, place) => claim !== claims[place - 1]).map(({ claimant }) => claimant);
  }
}
