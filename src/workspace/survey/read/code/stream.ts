import type { Token } from './tokens.ts';

const END: Token = { kind: 'break', value: '', line: 0 };
const CONTROL = /^(if|for|while|switch|catch|with|await)$/;

/** A position among tokens that only moves forward. */
export class Stream {
  readonly tokens: Token[];
  at = 0;

  constructor(tokens: Token[]) {
    this.tokens = tokens;
  }

  peek(ahead = 0): Token {
    return this.tokens[this.at + ahead] ?? END;
  }

  next(): Token {
    return this.tokens[this.at++] ?? END;
  }

  /** The sign or name at a distance, and nothing for a string that only reads like one. */
  word(ahead = 0): string {
    const { kind, value } = this.peek(ahead);
    return kind === 'sign' || kind === 'name' ? value : '';
  }

  /** Takes the next token if it is this sign or name. */
  skip(word: string): boolean {
    const found = this.word() === word;
    if (found) this.at++;
    return found;
  }

  /** Takes a token, with all that it encloses if it is a bracket. */
  skipWhole(): void {
    this.at = (this.peek().end ?? this.at) + 1;
  }

  /** How far ahead the first of `words` is, looking over a few tokens that could be names or a type. */
  distanceTo(words: string[], from = 0): number | undefined {
    for (let ahead = from; ahead < from + 24; ahead++) {
      if (words.includes(this.word(ahead))) return ahead;
      if (this.peek(ahead).kind !== 'name' && !/^[.,<>[\]|]$/.test(this.word(ahead))) break;
    }
    return undefined;
  }

  /** Where a JavaScript function's `{` or `=>` is, if the bracket at this distance holds its parameters. */
  functionBody(ahead = 0): number | undefined {
    const { value, end } = this.peek(ahead);
    if (value !== '(' || end === undefined || CONTROL.test(this.word(ahead - 1))) return undefined;
    const after = end + 1 - this.at;
    const typed = this.word(after) === ':' && this.peek(after + 1).kind === 'name';
    const body = typed ? this.distanceTo(['{', '=>'], after + 1) : after;
    return body !== undefined && ['{', '=>'].includes(this.word(body)) ? this.at + body : undefined;
  }
}
