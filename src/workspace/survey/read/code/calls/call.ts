import { UNKNOWN } from '../../../text.ts';
import type { Notes } from '../../notes.ts';
import type { Value } from '../values.ts';

/** A call of a function, or of a method of `owner`. An object that is passed counts among the `keywords` too. */
export type Call = { method: string; owner?: Value; args: Value[]; keywords: Map<string, Value>; notes: Notes };

/** What a call does and gives. Where it gives nothing, a function of the script's own may. */
export type Rule = (call: Call) => Value | string | void;

/** Rules, each for some names of functions and methods, which white space separates. */
export type Rules = [methods: string, rule: Rule][];

/** The last name of what a method is called on: `?` if it has none, and empty for a plain function. */
export const ownerName = ({ owner }: Call): string => (owner ? owner.name?.split('.').at(-1) || '?' : '');

export const texts = (values: Value[]): string[] => values.map((value) => value.text);

/** The text of a call's first argument. */
export const first = ({ args }: Call): string => args[0]?.text ?? UNKNOWN;

/** The text of what a method is called on. */
export const own = ({ owner }: Call): string => owner?.text ?? UNKNOWN;
