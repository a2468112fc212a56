import { concat, hole, joinPaths, UNKNOWN } from '../../text.ts';
import { importModule } from './calls/scripts.ts';
import { createExpressions } from './expressions.ts';
import { argumentName, type Notes, optionName } from '../notes.ts';
import { readPythonImport } from './python-imports.ts';
import { Scopes } from './scopes.ts';
import { Stream } from './stream.ts';
import { tokenize } from './tokens.ts';
import { anyItem, memberOf, NOTHING, PARSED, publish, type Value } from './values.ts';

const PASSED_OVER = /^(const|let|var|export|default|if|elif|else|while|with|try|switch|case|catch|assert|throw|async)$/;

/**
 * Notes what Python or JavaScript would write, run and open. It reads from top to bottom, takes every branch,
 * and passes over whatever it does not understand.
 */
export function readCode(source: string, notes: Notes, python: boolean): void {
  const stream = new Stream(tokenize(source, python, notes.line));
  const scopes = new Scopes(notes);
  const expression = createExpressions({ python, stream, scopes, notes, group, readFunction });
  let indent = 0;
  let className = '';
  /** Whether the next function is a command, as of Click or Typer, whose parameters are the script's options. */
  let isCommand = false;
  /** What the first parameter of the next function without a name stands for, as in `list.forEach(…)`. */
  let callbackItem: string | undefined;

  /** Enters a function, whose parameters stand for whatever any call of it passes. */
  function enter(declared: string, pythonIndent?: number): void {
    const name = /^(__init__|constructor)$/.test(declared) ? className : declared;
    const set = (parameter: string, which: (number | string)[]) => {
      const text = name ? hole(which.map((one) => argumentName(name, one)).join()) : (callbackItem ?? UNKNOWN);
      callbackItem = undefined;
      scopes.setLocal(parameter, { text });
    };
    scopes.enter(name, pythonIndent);
    const { end } = stream.peek();
    if (end === undefined) return set(stream.next().value, [1]);
    for (let position = 1; ++stream.at < end; position++) {
      const token = stream.peek();
      if (token.value === 'self' || token.value === 'cls') position--;
      else if (token.kind === 'name') set(token.value, [position, token.value]);
      for (const { kind, value } of stream.tokens.slice(stream.at, token.end ?? 0))
        if (kind === 'name') set(value, [value]);
      const parameter = argumentName(name, token.value);
      if (isCommand) notes.bind(parameter, hole(optionName(token.value)));
      while (stream.at < end && stream.word() !== ',') {
        if (!stream.skip('=')) stream.skipWhole();
        else if (isCommand) notes.bindDefault(optionName(token.value), expression().text);
        else notes.bind(parameter, expression().text);
      }
    }
    isCommand = false;
    stream.at = end + 1;
  }

  function readFunction(assignedTo: string): boolean {
    if (python) return false;
    const nameAt = stream.word() === 'function' ? 1 : 0;
    const named = stream.peek(nameAt).kind === 'name';
    const ahead = named ? nameAt + 1 : nameAt;
    const bare = stream.peek().kind === 'name' && stream.word(1) === '=>';
    const body = bare ? stream.at + 1 : stream.functionBody(ahead);
    if (body === undefined) return false;
    const name = named && !bare ? stream.word(nameAt) : assignedTo;
    if (!bare) stream.at += ahead;
    enter(name);
    stream.at = body;
    stream.skip('=>');
    const isBlock = stream.word() === '{';
    const { text } = expression();
    if (!isBlock) notes.bind(argumentName(name, 'return'), text);
    scopes.leave();
    return true;
  }

  /** The head of a loop: one name over a list is each of its items, and any other is unknown. */
  function readLoop(): void {
    if (!python) stream.skip('await');
    if (stream.word() === '(') stream.next();
    if (/^(const|let|var)$/.test(stream.word())) stream.next();
    const ahead = stream.tokens.slice(stream.at, stream.at + 24);
    const distance = ahead.findIndex(({ value }) => /^(in|of|=|;)$/.test(value));
    if (!/^(in|of)$/.test(stream.word(distance))) return;
    const names = ahead.slice(0, distance).filter((token) => token.kind === 'name');
    stream.at += distance + 1;
    const list = expression();
    const text = names.length === 1 ? anyItem(list, notes) : UNKNOWN;
    for (const { value } of names) scopes.setLocal(value, { text });
  }

  /** `{ a, b: c, d = 'default' } = value` or `[a, , b] = value` */
  function destructure(end: number): void {
    const [bracket, ...inside] = stream.tokens.slice(stream.at, end);
    stream.at = end + 2;
    const value = expression();
    let position = 0;
    for (const [index, { kind, value: name }] of inside.entries()) {
      if (kind === 'sign' && name === ',') position++;
      const [key, before, after, fallback] = [-2, -1, 1, 2].map((ahead) => inside[index + ahead]);
      if (kind !== 'name' || before?.value === '=') continue;
      const field = before?.value === ':' ? (key?.value ?? name) : name;
      const member = memberOf(value, bracket?.value === '[' ? String(position) : field);
      const hasDefault = after?.value === '=' && fallback?.kind === 'text';
      scopes.assign(name, hasDefault ? { text: notes.orElse(member.text, fallback.value) } : member);
    }
  }

  /** `a, b = x, y`, where the `=` is at this distance. */
  function unpack(distance: number): void {
    const names = stream.tokens.slice(stream.at, stream.at + distance).filter((token) => token.kind === 'name');
    stream.at += distance + 1;
    const values = [expression()];
    while (stream.skip(',')) values.push(expression());
    const [list = NOTHING] = values.length > 1 ? [{ text: UNKNOWN, items: values }] : values;
    for (const [index, { value }] of names.entries()) scopes.assign(value, memberOf(list, String(index)));
  }

  /** Reads a statement that starts with a keyword, or says that none does. */
  function keyword(): boolean {
    const word = stream.word();
    const { end } = stream.peek();
    if (word === '@') isCommand ||= stream.distanceTo(['command', 'option', 'argument'], 1) !== undefined;
    if (word !== '(' && end !== undefined && stream.word(end + 1 - stream.at) === '=') destructure(end);
    else if (python && (word === 'import' || word === 'from')) {
      const words: string[] = [];
      while (stream.peek().kind !== 'break' && stream.word() !== ';' && words.length < 200)
        words.push(stream.next().value);
      readPythonImport(words, notes);
    } else if (!python && /^(import|from)$/.test(word) && stream.peek(1).kind === 'text') {
      const name = stream.word(-1);
      stream.next();
      if (importModule(stream.next().value, notes) === PARSED) scopes.assign(name, PARSED);
    } else if (stream.word(1) === ':' && !python) return false;
    else if (python && stream.word(1) === '=') return false;
    else if (python && stream.skip('def')) enter(stream.next().value, indent);
    else if (stream.skip('class')) className = stream.word();
    else if (stream.skip('for')) readLoop();
    else if (stream.skip('return')) publish(argumentName(scopes.function, 'return'), expression(), notes, 1);
    else if (PASSED_OVER.test(word)) stream.next();
    else return false;
    return true;
  }

  /** Reads statements, list items, fields or arguments: up to `end`, they are all read alike. */
  function sequence(end: number, bracket: string): Value {
    const items: Value[] = [];
    const fields = new Map<string, Value>();
    const field = (key: string, value: Value) => {
      fields.set(key, value);
      notes.consider(value.text, key);
    };
    let startsItem = true;
    while (stream.at < end) {
      const token = stream.peek();
      const start = stream.at;
      notes.line = token.line;
      if (token.kind === 'break') {
        indent = stream.next().value.length;
        scopes.dedent(indent);
        const distance = stream.word(1) === ',' ? stream.distanceTo(['=']) : undefined;
        if (distance) unpack(distance);
      } else if (stream.skip(',')) startsItem = true;
      else if (!keyword()) {
        const value = expression();
        const { name = '' } = value;
        const typed = name && stream.word() === ':' ? stream.distanceTo(['='], 1) : undefined;
        const declares = python ? bracket === '' : /^(const|let|var)$/.test(stream.tokens[start - 1]?.value ?? '');
        if (typed && declares) stream.at += typed;
        if (stream.at === start) stream.next();
        else if (name && (stream.skip('=') || stream.skip(':='))) {
          if (python && bracket === '(') field(name, expression());
          else scopes.assign(name, expression(name));
        } else if (name && /^[+/]=$/.test(stream.word())) {
          const combine = stream.next().value === '+=' ? concat : joinPaths;
          scopes.assign(name, { text: combine(scopes.get(name).text, expression().text) });
        } else if (bracket === '{' && stream.skip(':'))
          field(python ? value.text : name || value.text, expression(name));
        else if (python && stream.skip('as')) scopes.setLocal(stream.word(), value);
        else if (startsItem) {
          if (bracket === '{') fields.set(name, value);
          else items.push(value);
        }
        startsItem = false;
      }
    }
    return bracket === '{' ? { text: UNKNOWN, fields } : { text: UNKNOWN, items, fields };
  }

  function group(item?: string): Value {
    callbackItem = item;
    const { end, value: bracket } = stream.next();
    if (end === undefined) return NOTHING;
    const value = sequence(end, bracket);
    stream.at = Math.max(stream.at, end + 1);
    callbackItem = undefined;
    return value;
  }

  sequence(stream.tokens.length, '');
}
