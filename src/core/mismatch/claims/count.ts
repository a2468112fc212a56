import type { ClaimKind } from './claim.ts';

/** For each kind, the noun that a number counts, and the names that can stand in a list. */
export type Counted = Record<ClaimKind, { noun: string; name: string }>;

type Syntax = {
  /** Matches a number that counts the noun, in any of its groups. */
  stated: (noun: string) => RegExp;
  /** What stands between the names of a list. */
  joint: string;
  value: (number: string) => number;
};

/** Builds a language's count of a claim: the greatest number that it states, or the names that it lists. */
export function counter(
  counted: Counted,
  { stated, joint, value }: Syntax,
): (kind: ClaimKind, clause: string) => number {
  const patterns = new Map(
    Object.entries(counted).map(([kind, { noun, name }]) => [
      kind,
      { numbers: new RegExp(stated(noun), 'g'), names: new RegExp(name, 'g') },
    ]),
  );
  const isJoint = new RegExp(`^${joint}$`);
  return (kind, clause) => {
    const pattern = patterns.get(kind);
    if (!pattern) return 1;
    const numbers = [...clause.matchAll(pattern.numbers)].map((match) => value(match.slice(1).find(Boolean) ?? '1'));
    const joints = clause
      .split(pattern.names)
      .slice(1, -1)
      .filter((between) => isJoint.test(between));
    return Math.max(joints.length + 1, ...numbers);
  };
}
