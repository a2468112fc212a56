import { hole, UNKNOWN } from '../../text.ts';
import type { Notes } from '../notes.ts';
import { builtIn, publish, type Value } from './values.ts';

const MAX_SCOPES = 100;

/** A function that is being read. `indent` is that of a Python `def`. */
type Scope = { name: string; indent: number; variables: Map<string, Value> };

/** The variables of a Python or JavaScript file, as they stand at the point that has been read. */
export class Scopes {
  readonly #notes: Notes;
  readonly #top = new Map<string, Value>();
  readonly #open: Scope[] = [];
  /** How often each name has come up since it was set, counting the left side of the next assignment. */
  readonly #uses = new Map<string, number>();

  constructor(notes: Notes) {
    this.#notes = notes;
  }

  /** The name of the innermost function. */
  get function(): string {
    return this.#open.at(-1)?.name ?? '';
  }

  enter(name: string, indent = -1): void {
    if (this.#open.length >= MAX_SCOPES) this.leave();
    this.#open.push({ name, indent, variables: new Map() });
  }

  leave(): void {
    this.#open.pop();
  }

  /** Leaves the Python functions that a statement at this indent is no longer in. */
  dedent(indent: number): void {
    while ((this.#open.at(-1)?.indent ?? -1) >= indent) this.leave();
  }

  find(name: string): Value | undefined {
    const variables = this.#open.findLast((scope) => scope.variables.has(name))?.variables ?? this.#top;
    return builtIn(name, this.#notes) ?? variables.get(name);
  }

  /** A name that is not set here may be set further down, or by another script. */
  get(name: string): Value {
    this.#uses.set(name, (this.#uses.get(name) ?? 0) + 1);
    return { ...(this.find(name) ?? { text: hole(name) }), name };
  }

  /** Sets a name for this function only, as for a parameter or a loop. */
  setLocal(name: string, value: Value): void {
    (this.#open.at(-1)?.variables ?? this.#top).set(name, value);
  }

  /** A value that is replaced before any use was set in another branch, so either may hold. */
  assign(name: string, given: Value): void {
    const notes = this.#notes;
    notes.consider(given.text, name);
    const earlier = (this.#open.at(-1)?.variables ?? this.#top).get(name)?.text ?? '';
    const branched = this.#uses.get(name) === 1 && !['', UNKNOWN, given.text].includes(earlier);
    const value = branched ? { ...given, text: notes.either([earlier, given.text]) } : given;
    this.#uses.set(name, 0);
    const attribute = /^(?:self|this)\.(.+)/.exec(name)?.[1];
    if (attribute) return publish(`self:${attribute}`, value, notes);
    this.setLocal(name, value);
    if (this.#open.length > 0) return;
    publish(name.replace(/^(module\.)?exports\./, ''), value, notes);
    if (name !== 'module.exports') return;
    for (const [key, field] of value.fields?.entries().take(100) ?? []) publish(key, field, notes);
  }
}
