import { concat, isKnown, joinPaths, parentOf, SCRATCH, UNKNOWN } from '../../../text.ts';
import { environment, itemsFrom, NOTHING } from '../values.ts';
import { type Call, first, own, ownerName, type Rules, texts } from './call.ts';

function join(call: Call): string {
  const { owner, args } = call;
  const [list, separator] = owner?.items ? [owner.items, first(call)] : [args[0]?.items, own(call)];
  if (list)
    return texts(list.slice(0, 40)).reduce((all, text, index) => concat(all, index ? separator + text : text), '');
  if (owner && !/path|posix|^p$/i.test(ownerName(call)) && args.length < 2) return UNKNOWN;
  // Unlike Python's, Node's join goes on past a leading slash.
  return joinPaths(...texts(args).map((text, index) => (index > 0 ? text.replace(/^\//, '') : text)));
}

function format({ owner, args, keywords }: Call): string {
  let next = 0;
  const pick = (key: string) => keywords.get(key) ?? args[key === '' ? next++ : Number(key)] ?? NOTHING;
  return concat((owner?.text ?? UNKNOWN).replace(/\{(\w*)[^{}]*\}/g, (_, key: string) => pick(key).text));
}

/** Any of the files that a pattern finds, in a `Path` or by itself. */
function filesOf(call: Call): string {
  const pattern = first(call).replace(/[*?[].*/s, UNKNOWN);
  return /^(glob|)$/.test(ownerName(call)) ? pattern : joinPaths(own(call), pattern);
}

/** The calls that build a path or another text. */
export const PATH_RULES: Rules = [
  ['join', join],
  ['Path PurePath PosixPath', ({ args }) => joinPaths(...texts(args)) || '.'],
  ['joinpath', (call) => joinPaths(own(call), ...texts(call.args))],
  [
    'resolve absolute abspath realpath realpathSync normpath normalize expanduser fspath fileURLToPath as_posix',
    (call) => (call.args.length === 0 ? own(call) : joinPaths(...texts(call.args))),
  ],
  ['str String Option Argument', first],
  ['slice', ({ owner, args }) => (owner?.members ? itemsFrom(owner, Number(args[0]?.name)) : NOTHING)],
  ['glob rglob iterdir', (call) => ({ text: UNKNOWN, items: [{ text: filesOf(call) }] })],
  ['toString strip rstrip trim', own],
  ['expandvars', (call) => concat(first(call).replace(/\$\{?(\w+)\}?/g, (_, key: string) => environment(key)))],
  ['dirname', (call) => parentOf(first(call))],
  ['URL', (call) => (call.args[1] ? joinPaths(parentOf(call.args[1].text), first(call)) : first(call))],
  ['with_name', (call) => joinPaths(parentOf(own(call)), first(call))],
  ['with_suffix', (call) => concat(own(call).replace(/\.\w+$/, ''), isKnown(own(call)) ? first(call) : UNKNOWN)],
  ['format', format],
  ['strftime', (call) => (first(call).includes('/') ? concat(first(call).replace(/%-?\w/g, UNKNOWN)) : UNKNOWN)],
  ['home homedir', () => '~'],
  ['cwd getcwd', () => '.'],
  ['chdir', (call) => call.notes.changeFolder(first(call))],
  [
    'tmpdir gettempdir mkdtemp mkstemp mktemp NamedTemporaryFile TemporaryFile TemporaryDirectory BytesIO StringIO',
    () => ({ text: SCRATCH, members: () => SCRATCH }),
  ],
  ['mkdtempSync freeze sorted list tqdm', ({ args }) => args[0]],
  ['split', (call) => (ownerName(call) === 'shlex' ? first(call) : call.args.length === 0 ? own(call) : UNKNOWN)],
];
