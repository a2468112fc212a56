/** A position in source text that only moves forward, so that whatever reads with it takes linear time. */
export class Cursor {
  readonly source: string;
  at = 0;
  #line: number;
  #nextBreak: number;

  constructor(source: string, firstLine: number) {
    this.source = source;
    this.#line = firstLine;
    this.#nextBreak = source.indexOf('\n');
  }

  get done(): boolean {
    return this.at >= this.source.length;
  }

  get line(): number {
    while (this.#nextBreak !== -1 && this.#nextBreak < this.at) {
      this.#line++;
      this.#nextBreak = this.source.indexOf('\n', this.#nextBreak + 1);
    }
    return this.#line;
  }

  /** The next character, or nothing at the end. */
  peek(): string {
    return this.source.charAt(this.at);
  }

  /** Takes one character. */
  next(): string {
    return this.source.charAt(this.at++);
  }

  /** Takes this very text, if it comes next. */
  skip(text: string): boolean {
    const found = this.source.startsWith(text, this.at);
    if (found) this.at += text.length;
    return found;
  }

  /** Takes what a sticky pattern matches here. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source);
    if (match) this.at = pattern.lastIndex;
    return match ?? undefined;
  }

  /** Takes everything up to and including `end`, or all the rest, and gives what came before `end`. */
  through(end: string): string {
    const found = this.source.indexOf(end, this.at);
    const text = this.source.slice(this.at, found === -1 ? undefined : found);
    this.at += text.length + end.length;
    return text;
  }
}
