import { concat, hole, nameOfHole, parentOf, SCRATCH, UNKNOWN } from '../../text.ts';
import { argumentName, memberHole, type Notes, OPTIONS_NAME, SETTINGS, variableName } from '../notes.ts';

/** What is known of a Python or JavaScript expression. */
export type Value = {
  text: string;
  /** The dotted name by which it was reached, such as `os.path`. */
  name?: string;
  /** A list's items, or a call's positional arguments. */
  items?: Value[];
  /** An object's fields, or a call's keyword arguments. */
  fields?: Map<string, Value>;
  /** The hole for a member that is not in `fields`, as of a module or the environment. */
  members?: (key: string) => string;
  /** The id of the spreadsheet that it stands for. */
  book?: string;
  /** Whether its `get` takes a section and a key, rather than a key and a default. */
  sectioned?: boolean;
};

export const NOTHING: Value = { text: UNKNOWN };

/** An imported module, whose members are the top-level names of the job's other scripts. */
export const MODULE: Value = { text: UNKNOWN, members: hole };

/** Parsed command-line options. */
export const OPTIONS: Value = { text: hole(OPTIONS_NAME) };

/** What was parsed from a file. */
export const PARSED: Value = { text: hole(SETTINGS) };

const ENVIRONMENT = new Map(Object.entries({ HOME: '~', USERPROFILE: '~', TMPDIR: SCRATCH, PWD: '.' }));

/** A variable of the environment. */
export const environment = (key: string): string => ENVIRONMENT.get(key) ?? hole(variableName(key));

/** What the language itself gives a name. */
export function builtIn(name: string, notes: Notes): Value | undefined {
  const file = notes.file || UNKNOWN;
  const argv = (first: number): Value => ({
    text: UNKNOWN,
    members: (key) => hole(argumentName(file, +key - first + 1)),
  });
  switch (name) {
    case '__file__':
    case '__filename':
    case 'import.meta.url':
    case 'import.meta.filename':
      return { text: file };
    case '__dirname':
    case 'import.meta.dirname':
    case 'import.meta.dir':
      return { text: parentOf(file) };
    case 'os.environ':
    case 'environ':
    case 'process.env':
      return { text: UNKNOWN, members: environment };
    case 'sys.argv':
      return argv(1);
    case 'process.argv':
      return argv(2);
    case 'sys.executable':
      return { text: 'python' };
    case 'process.execPath':
      return { text: 'node' };
    case 'os.sep':
    case 'os.path.sep':
    case 'path.sep':
      return { text: '/' };
    case 'os.devnull':
    case 'os.devNull':
    case 'sys.stdout':
    case 'sys.stderr':
      return { text: SCRATCH };
    case 'None':
    case 'null':
    case 'undefined':
      return NOTHING;
    case 'self':
    case 'this':
      return { text: UNKNOWN, members: (key) => hole(`self:${key}`) };
    default:
      return undefined;
  }
}

/** `owner.key` or `owner[key]`. */
export function memberOf(owner: Value, key: string): Value {
  const known = owner.fields?.get(key) ?? (/^\d+$/.test(key) ? owner.items?.[Number(key)] : undefined);
  if (known) return known;
  if (key === 'parent') return { text: parentOf(owner.text) };
  if (key === 'pathname' || (key === 'name' && owner.text === SCRATCH)) return { text: owner.text };
  if (key === 'parents') {
    return { text: UNKNOWN, members: (up) => (/^\d$/.test(up) ? concat(owner.text, '/..'.repeat(+up + 1)) : UNKNOWN) };
  }
  if (owner.members) return { text: owner.members(key) };
  return { text: memberHole(nameOfHole(owner.text) ?? '', key), book: owner.book };
}

/** A list from one of its items on, as in `sys.argv[1:]`. */
export const itemsFrom = (list: Value, from: number): Value => ({
  text: UNKNOWN,
  members: (index) => memberOf(list, String(Number(index) + from)).text,
});

/** Any one of a list's items, as a loop's variable is. */
export const anyItem = ({ items }: Value, notes: Notes): string =>
  items ? notes.either(items.slice(0, 20).map((item) => item.text)) : UNKNOWN;

/** Offers a value, and its fields, to whatever uses the name before it is set or from another script. */
export function publish(name: string, value: Value, notes: Notes, levels = 2): void {
  if (value.text !== hole(name)) notes.bind(name, value.text);
  if (levels === 0 || !value.fields) return;
  for (const [key, field] of value.fields.entries().take(40)) publish(`${name}.${key}`, field, notes, levels - 1);
}
