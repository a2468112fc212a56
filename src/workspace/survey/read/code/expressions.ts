import { concat, joinPaths, UNKNOWN } from '../../text.ts';
import { readCall } from './calls/calls.ts';
import type { Notes } from '../notes.ts';
import type { Scopes } from './scopes.ts';
import type { Stream } from './stream.ts';
import { anyItem, itemsFrom, memberOf, NOTHING, OPTIONS, type Value } from './values.ts';

const MAX_NESTING = 100;
const PREFIX = /^(await|new|async|typeof|void|not|yield|!|-|\*|\.\.\.)$/;
const OTHER_OPERATOR = /^([-*<>&|^]|[=!]==?|[<>]=|&&|and|in|is|instanceof)$/;

/** What expressions are read from, and the statements' part in reading them. */
type Reader = {
  python: boolean;
  stream: Stream;
  scopes: Scopes;
  notes: Notes;
  /** Reads a bracket with all that it encloses. `item` is what a callback in it is called with. */
  group(item?: string): Value;
  /** Reads a JavaScript function if one starts here. */
  readFunction(name: string): boolean;
};

/** Gives the reader of one expression. It takes no token where none starts; `name` is what the result is set to. */
export function createExpressions(reader: Reader): (name?: string) => Value {
  const { python, stream, scopes, notes } = reader;
  let nesting = 0;

  function primary(name: string): Value {
    while (PREFIX.test(stream.word())) stream.next();
    if (reader.readFunction(name)) return NOTHING;
    const token = stream.peek();
    if (token.end !== undefined) {
      const value = reader.group();
      return token.value === '(' && value.items?.length === 1 ? (value.items[0] ?? NOTHING) : value;
    }
    if (token.kind === 'sign' || token.kind === 'break') return NOTHING;
    stream.next();
    if (token.kind === 'name') return scopes.get(token.value);
    if (token.kind === 'other') return { text: UNKNOWN, name: token.value };
    let text = token.value;
    while (python && stream.peek().kind === 'text') text = concat(text, stream.next().value);
    return { text };
  }

  function passedToCallback(method: string, owner: Value | undefined): string | undefined {
    if (owner?.items && /^(forEach|map)$/.test(method)) return anyItem(owner, notes);
    // Commander calls an action with the command's options.
    return method === 'action' ? OPTIONS.text : undefined;
  }

  function call(method: string, owner: Value | undefined): Value {
    const { line } = stream.peek();
    const { items: args = [], fields = new Map<string, Value>() } = reader.group(passedToCallback(method, owner));
    const keywords = new Map([...args.flatMap((arg) => [...(arg.fields?.entries().take(40) ?? [])]), ...fields]);
    notes.line = line;
    return readCall({ method, owner, args, keywords, notes });
  }

  /** A value with the members, indexes and calls that follow it. */
  function chain(name: string): Value {
    const start = stream.at;
    let value = primary(name);
    let owner: Value | undefined;
    let method = value.name ?? '';
    while (stream.at > start) {
      const token = stream.peek();
      if (stream.skip('.') || stream.skip('?.')) {
        if (stream.peek().kind !== 'name') continue;
        [owner, method] = [value, stream.next().value];
        const dotted = value.name && `${value.name.slice(-100)}.${method}`;
        value = { ...((dotted && scopes.find(dotted)) || memberOf(value, method)), name: dotted };
        if (method === 'sheet1') notes.add({ kind: 'sheet', id: owner.book, tab: UNKNOWN });
      } else if (token.value === '(' && token.end !== undefined) {
        value = call(method, owner);
        [owner, method] = [undefined, ''];
      } else if (token.value === '[' && token.end !== undefined) {
        const isNumber = stream.peek(1).kind === 'other' && token.end === stream.at + 2;
        const isSlice = stream.peek(1).kind === 'other' && stream.word(2) === ':';
        const index = reader.group().items?.[0] ?? NOTHING;
        if (method === 'sheetsByTitle') notes.add({ kind: 'sheet', id: value.book, tab: index.text });
        if (isSlice) value = itemsFrom(value, Number(index.name));
        else value = { ...memberOf(value, isNumber ? (index.name ?? '') : index.text), name: undefined };
      } else if (python || !stream.skip('!')) break;
    }
    return value;
  }

  function sum(name: string): Value {
    const start = stream.at;
    let value = chain(name);
    while (stream.at > start) {
      if (stream.skip('+')) {
        const right = chain('');
        const items = value.items && [...value.items, ...(right.items ?? [NOTHING])].slice(0, 100);
        value = { text: concat(value.text, right.text), items };
      } else if (stream.skip('/')) {
        const right = chain('');
        value = python ? { text: joinPaths(value.text, right.text) } : NOTHING;
      } else if (stream.skip('%')) {
        const right = chain('');
        let next = 0;
        value = {
          text: concat(
            value.text.replace(/%[\d.]{0,6}[sdif]/g, () => (right.items ?? [right])[next++]?.text ?? UNKNOWN),
          ),
        };
      } else if (OTHER_OPERATOR.test(stream.word())) {
        stream.next();
        chain('');
        value = NOTHING;
      } else break;
    }
    return value;
  }

  function choice(name: string): Value {
    const start = stream.at;
    let value = sum(name);
    const orElse = (first: Value, second: Value): Value => ({ text: notes.orElse(first.text, second.text) });
    while (stream.at > start) {
      if (stream.skip('||') || stream.skip('??') || stream.skip('or')) value = orElse(value, sum(''));
      else if (python && stream.skip('if')) {
        expression();
        if (stream.skip('else')) value = orElse(value, expression());
      } else if (!python && stream.skip('?')) {
        const first = expression();
        value = stream.skip(':') ? orElse(first, expression()) : NOTHING;
      } else break;
    }
    return value;
  }

  function expression(name = ''): Value {
    if (nesting >= MAX_NESTING) return NOTHING;
    nesting++;
    const value = choice(name);
    nesting--;
    return value;
  }

  return expression;
}
