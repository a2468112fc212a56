import type { Deed } from './claim.ts';

type Counted = Partial<Record<Deed, { noun: string; name: string }>>;

type Syntax = {
  /** Matches a number, as its first group, that counts the noun. */
  stated: (noun: string) => RegExp;
  /** What stands between the names of a list. */
  joint: string;
  value: (number: string) => number;
};

/** Builds a language's count of a claim: the number that it states, or else the names that it lists. */
export function counter(counted: Counted, { stated, joint, value }: Syntax): (deed: Deed, clause: string) => number {
  const patterns = new Map(
    Object.entries(counted).map(([deed, { noun, name }]) => [
      deed,
      { number: stated(noun), list: new RegExp(`${name}(?:${joint}${name})+`), names: new RegExp(name, 'g') },
    ]),
  );
  return (deed, clause) => {
    const pattern = patterns.get(deed);
    if (!pattern) return 1;
    const number = pattern.number.exec(clause)?.slice(1).find(Boolean);
    const listed = pattern.list.exec(clause)?.[0].match(pattern.names)?.length ?? 1;
    return Math.max(listed, number === undefined ? 1 : value(number));
  };
}
