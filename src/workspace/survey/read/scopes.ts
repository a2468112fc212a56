import { hole } from '../text.ts';
import type { Notes } from './notes.ts';
import { builtIn, publish, type Value } from './values.ts';

const MAX_SCOPES = 100;

/** A function that is being read. `indent` is that of a Python `def`. */
type Scope = { name: string; indent: number; variables: Map<string, Value> };

/** The variables of a Python or JavaScript file, as they stand at the point that has been read. */
export class Scopes {
  readonly #notes: Notes;
  readonly #top = new Map<string, Value>();
  readonly #open: Scope[] = [];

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
    return { ...(this.find(name) ?? { text: hole(name) }), name };
  }

  /** Sets a name for this function only, as for a parameter or a loop. */
  setLocal(name: string, value: Value): void {
    (this.#open.at(-1)?.variables ?? this.#top).set(name, value);
  }

  assign(name: string, value: Value): void {
    const notes = this.#notes;
    notes.consider(value.text, name);
    const attribute = /^(?:self|this)\.(.+)/.exec(name)?.[1];
    if (attribute) return publish(`self:${attribute}`, value, notes);
    this.setLocal(name, value);
    if (this.#open.length > 0) return;
    publish(name.replace(/^(module\.)?exports\./, ''), value, notes);
    if (name !== 'module.exports') return;
    for (const [key, field] of value.fields?.entries().take(100) ?? []) publish(key, field, notes);
  }
}
