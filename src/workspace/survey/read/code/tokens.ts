import { concat } from '../../text.ts';
import { Cursor } from '../cursor.ts';

/** A `break` starts a Python statement, and its `value` is the indent. `other` is a number or a regular expression. */
export type Token = {
  kind: 'name' | 'text' | 'sign' | 'break' | 'other';
  value: string;
  line: number;
  /** For an opening bracket, the index of the one that closes it. */
  end?: number;
};

const MAX_NESTING = 40;
const NAME = /[\p{L}_$][\p{L}\p{M}\p{N}_$]*/uy;
const SIGN = /=>|[=!]==?|[<>+:/]=|\|\||&&|\?\?|\?\.(?!\d)|\.\.\.|[^]/y;
const PATTERN = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,80}\]|[^/\\\n[]){1,200}\/[a-z]*/y;
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));
const ESCAPES = new Map(Object.entries({ n: '\n', t: '\t', '\n': '' }));

/** Python or JavaScript as tokens, without comments. A template or f-string comes out as a sum in brackets. */
export function tokenize(source: string, python: boolean, firstLine: number): Token[] {
  const cursor = new Cursor(source, firstLine);
  const tokens: Token[] = [];
  const open: Token[] = [];
  const push = (kind: Token['kind'], value: string) => tokens.push({ kind, value, line: cursor.line });

  function sign(value: string): void {
    const token: Token = { kind: 'sign', value, line: cursor.line };
    const innermost = open.at(-1);
    if (CLOSERS.has(value)) open.push(token);
    else if (innermost && CLOSERS.get(innermost.value) === value) {
      innermost.end = tokens.length;
      open.pop();
    }
    tokens.push(token);
  }

  function string(quote: string, prefix: string, nesting: number): void {
    const opener = nesting >= MAX_NESTING ? undefined : quote === '`' ? '${' : /f/i.test(prefix) ? '{' : undefined;
    const multiline = quote === '`' || quote.length === 3;
    let text = '';
    if (opener) sign('(');
    while (!cursor.done && !cursor.skip(quote) && (multiline || cursor.peek() !== '\n')) {
      if (opener === '{' && cursor.take(/\{\{|\}\}/y)) text = concat(text, '_');
      else if (opener && cursor.skip(opener)) {
        push('text', text);
        for (const value of '+(') sign(value);
        code(nesting + 1);
        for (const value of ')+') sign(value);
        text = '';
      } else if (cursor.skip('\\')) {
        const code = cursor.take(/u([\da-f]{4})/iy)?.[1];
        const char = code ? String.fromCharCode(parseInt(code, 16)) : cursor.next();
        text = concat(text, /r/i.test(prefix) ? `\\${char}` : (ESCAPES.get(char) ?? char));
      } else text = concat(text, cursor.take(/[^][^"'`\\${}\n]*/y)?.[0]);
    }
    push('text', text);
    if (opener) sign(')');
  }

  /** Whether a slash here would open a regular expression rather than divide. */
  function expectsValue(): boolean {
    const last = tokens.at(-1);
    return last?.kind === 'sign' ? !')]}<'.includes(last.value) : last?.value === 'return';
  }

  /** Reads to the end, or inside a string to the brace that closes the expression. */
  function code(nesting: number): void {
    const outside = open.length;
    while (cursor.take(python ? /(?:[^\S\n]|\\\n)*(?:#.*)?/y : /\s*/y) && !cursor.done) {
      if (nesting > 0 && open.length <= outside && cursor.take(python ? /(![rsa])?(:[^{}\n]{0,40})?\}/y : /\}/y))
        return;
      const char = cursor.peek();
      let match: RegExpExecArray | undefined;
      if ('()[]{},'.includes(char)) sign(cursor.next());
      else if (char === '\n') {
        const indent = cursor.take(/\n([ \t]*)/y)?.[1] ?? '';
        if (open.length === 0 && !/[\n#]/.test(cursor.peek())) push('break', indent);
      } else if (!python && cursor.take(/(\/\/|#!).*/y)) continue;
      else if (!python && cursor.skip('/*')) cursor.through('*/');
      else if ((match = cursor.take(python ? /([rbfu]{0,2})("""|'''|["'])/iy : /()(["'`])/y))) {
        string(match[2] ?? '', match[1] ?? '', nesting);
      } else if ((match = cursor.take(NAME))) push('name', match[0]);
      else if ((match = cursor.take(/\d[\w.]*/y))) push('other', match[0]);
      else if (!python && char === '/' && expectsValue() && cursor.take(PATTERN)) push('other', '');
      else sign(cursor.take(SIGN)?.[0] ?? '');
    }
  }

  if (python) push('break', '');
  code(0);
  return tokens;
}
