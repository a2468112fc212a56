import { basename } from 'node:path';
import { concat, hole, isKnown, joinPaths, parentOf, SCRATCH, UNKNOWN } from '../../text.ts';
import { readCommand } from '../shell/commands.ts';
import { argumentName, type Notes, optionName, PATH_LIKE, type Write } from '../notes.ts';
import { environment, memberOf, MODULE, NOTHING, OPTIONS, type Value } from './values.ts';

/** A call of a function, or of a method of `owner`. An object that is passed counts among the `keywords` too. */
export type Call = { method: string; owner?: Value; args: Value[]; keywords: Map<string, Value>; notes: Notes };

/** What a call does and gives. Where it gives nothing, a function of the script's own may. */
type Rule = (call: Call) => Value | string | void;

const WRITING_MODE = /^[rbt]*[wax+][bstx+]*([:|]\w*)?$/;
const MODE = /^[rwax][bt+]*$/;
const PATH_KEYWORD = /^(path(_or_buf(fer)?)?|file(_?(name|path))?|fname|fp|buf|excel_writer|dst|dest|out(put|file)?)$/i;
const FILE_MODULE = /^(os|shutil|fs\w*|promises|Deno|)$/;
const PROCESS_MODULE = /^(subprocess|sp|os|child_?process|cp|Bun|shell|)$/i;
const JS_ENDINGS = ['', '.ts', '.js', '.mjs', '.cjs', '.mts', '.tsx', '.jsx', '/index.ts', '/index.js'];

const ownerName = ({ owner }: Call) => (owner ? owner.name?.split('.').at(-1) || '?' : '');
const texts = (values: Value[]) => values.map((value) => value.text);
const first = ({ args }: Call) => args[0]?.text ?? UNKNOWN;
const own = ({ owner }: Call) => owner?.text ?? UNKNOWN;

function pathOf({ args, keywords }: Call, index: number): string | undefined {
  const positional = args[index]?.fields?.size ? undefined : args[index];
  return (positional ?? keywords.entries().find(([key]) => PATH_KEYWORD.test(key))?.[1])?.text;
}

function wrote({ notes }: Call, path: string | undefined, details: Partial<Write> = { shape: 'file' }): string {
  notes.write(path, details);
  return SCRATCH;
}

/** For a method whose name is also used for things that are not files. */
function mayWrite(call: Call, index: number): undefined {
  const path = pathOf(call, index);
  if (path) wrote(call, path, { when: { text: path, matches: PATH_LIKE } });
  return undefined;
}

function open(call: Call): string {
  const keyword = (call.keywords.get('mode') ?? call.keywords.get('flags'))?.text;
  const onPath =
    call.owner && call.args.length < 3 && (call.args.length === 0 ? !pathOf(call, 0) : MODE.test(first(call)));
  const when = { text: keyword ?? call.args[onPath ? 0 : 1]?.text ?? 'r', matches: WRITING_MODE };
  if (isKnown(when.text) && !WRITING_MODE.test(when.text)) return UNKNOWN;
  return wrote(call, onPath ? own(call) : pathOf(call, 0), { shape: 'file', when });
}

function copy(call: Call): string | undefined {
  const onModule = FILE_MODULE.test(ownerName(call));
  if (onModule && pathOf(call, 1)) return wrote(call, pathOf(call, 1), { into: basename(first(call)) });
  if (call.args.length === 1 && /^(rename|replace)$/.test(call.method)) return mayWrite(call, 0);
  if (call.method !== 'replace' || call.args.length !== 2) return undefined;
  const known = isKnown(own(call)) && isKnown(first(call));
  return known ? concat(own(call).replace(first(call), () => call.args[1]?.text ?? '')) : UNKNOWN;
}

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

function launch(call: Call): string | undefined {
  const { method, args, keywords, notes } = call;
  if (call.owner !== MODULE && !PROCESS_MODULE.test(ownerName(call))) return undefined;
  const [command = keywords.get('args') ?? NOTHING, rest] = args;
  const outer = notes.cwd;
  const cwd = keywords.get('cwd');
  if (cwd) notes.changeFolder(cwd.text);
  const words = command.items ?? (rest?.items && !rest.fields?.size ? [command, ...rest.items] : undefined);
  if (method === 'fork' || method === 'execaNode') readCommand(['node', ...texts(words ?? [command])], notes);
  else if (words) readCommand(texts(words.slice(0, 100)), notes);
  else notes.embed('shell', command.text);
  notes.cwd = outer;
  return undefined;
}

/** Notes the import of a JavaScript module, unless it is a package or data. */
export function importModule(specifier: string, notes: Notes): Value {
  if (/^(\.\.?(\/|$)|\uFDD2)/.test(specifier) && !/\.(json|css|node|wasm|svg|png)$/.test(specifier)) {
    // TypeScript files are imported under the name that they are compiled to.
    const [, path = specifier, ending, variant] = /^(.*)(\.([cm]?)js)$/s.exec(specifier) ?? [];
    notes.add({
      kind: 'script',
      path,
      endings: ending ? [ending, `.${variant}ts`, '.tsx'] : JS_ENDINGS,
      imported: true,
    });
  }
  return MODULE;
}

function openBook(call: Call): Value {
  const id = call.args[0]?.text ?? call.keywords.values().next().value?.text ?? UNKNOWN;
  call.notes.add({ kind: 'sheet', id });
  return { text: UNKNOWN, book: id };
}

function openTab({ owner, notes }: Call, tab: string | undefined): Value {
  notes.add({ kind: 'sheet', id: owner?.book, tab });
  return NOTHING;
}

function declareOption({ method, args, keywords, notes }: Call): string {
  const fallback = keywords.get('default') ?? (method === 'option' ? args[2] : undefined);
  const names = texts(args.slice(0, 2)).flatMap((text) => text.match(/(?<![\w<[-])-{0,2}\w[\w-]*/g)?.slice(0, 2) ?? []);
  const main = keywords.get('dest')?.text ?? names.find((name) => name.startsWith('--')) ?? names[0];
  const short = names.find((name) => /^-\w$/.test(name) && name !== main);
  const text = fallback?.text ?? UNKNOWN;
  if (main) notes.bindDefault(optionName(main), short ? notes.orElse(hole(optionName(short)), text) : text);
  return UNKNOWN;
}

const RULES: [methods: string, rule: Rule][] = [
  // Writes
  ['open openSync ZipFile File', open],
  ['write_text write_bytes touch', (call) => wrote(call, own(call))],
  [
    `writeFile writeFileSync appendFile appendFileSync createWriteStream writeTextFile writeTextFileSync outputFile
     outputFileSync writeJson writeJsonSync writeJSON outputJson outputJsonSync toFile`,
    (call) => wrote(call, pathOf(call, /^xlsx$/i.test(call.owner?.name ?? '') ? 1 : 0)),
  ],
  [
    `to_csv to_excel to_json to_parquet to_pickle to_feather to_html to_markdown to_hdf to_file write_csv write_parquet
     write_excel write_html write_image write_videofile write_pdf savefig imwrite imsave savetxt savez savez_compressed
     ExcelWriter FileHandler RotatingFileHandler TimedRotatingFileHandler basicConfig`,
    (call) => wrote(call, pathOf(call, 0)),
  ],
  ['urlretrieve', (call) => wrote(call, pathOf(call, 1))],
  ['save saveAs export screenshot pdf Workbook Canvas', (call) => mayWrite(call, ownerName(call) === 'torch' ? 1 : 0)],
  ['dump', (call) => (ownerName(call) === 'joblib' ? mayWrite(call, 1) : UNKNOWN)],
  ['write', (call) => (ownerName(call) === 'Bun' ? wrote(call, pathOf(call, 0)) : UNKNOWN)],
  ['copy copy2 copyfile copyFile copyFileSync copySync cp cpSync move moveSync rename renameSync replace', copy],
  ['copytree', (call) => wrote(call, pathOf(call, 1), { shape: 'folder' })],
  ['extractall', (call) => wrote(call, pathOf(call, 0), { shape: 'folder' })],
  [
    'makedirs mkdir mkdirSync ensureDir ensureDirSync',
    (call) => wrote(call, pathOf(call, 0) ?? own(call), { shape: 'mkdir' }),
  ],

  // Paths
  ['join', join],
  ['Path PurePath PosixPath', ({ args }) => joinPaths(...texts(args)) || '.'],
  ['joinpath', (call) => joinPaths(own(call), ...texts(call.args))],
  [
    'resolve absolute abspath realpath realpathSync normpath normalize expanduser fspath fileURLToPath as_posix',
    (call) => (call.args.length === 0 ? own(call) : joinPaths(...texts(call.args))),
  ],
  ['str String', first],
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
  ['mkdtempSync freeze', ({ args }) => args[0]],

  // Settings
  [
    'get getenv',
    (call) => {
      const text =
        call.method === 'getenv' ? environment(first(call)) : memberOf(call.owner ?? NOTHING, first(call)).text;
      return call.args[1] ? call.notes.orElse(text, call.args[1].text) : text;
    },
  ],
  ['add_argument option', declareOption],
  ['parse_args opts', () => OPTIONS],

  // Other scripts
  ['require import', (call) => importModule(first(call), call.notes)],
  [
    'run call check_call check_output Popen system popen exec execSync execFile execFileSync spawn spawnSync fork execa execaSync execaNode',
    launch,
  ],
  ['run_path', (call) => call.notes.add({ kind: 'script', path: first(call) })],
  ['split', (call) => (ownerName(call) === 'shlex' ? first(call) : call.args.length === 0 ? own(call) : UNKNOWN)],

  // Spreadsheets
  ['openById openByUrl open_by_key open_by_url GoogleSpreadsheet', openBook],
  [
    'getSheetByName insertSheet worksheet add_worksheet worksheet_by_title',
    (call) => openTab(call, (call.keywords.get('title') ?? call.args[0])?.text),
  ],
  ['getSheets getActiveSheet get_worksheet get_worksheet_by_id worksheets', (call) => openTab(call, UNKNOWN)],
];

const RULE_FOR = new Map(RULES.flatMap(([methods, rule]) => methods.split(/\s+/).map((name) => [name, rule] as const)));

/** Notes what a call would write, run or open, and gives its result. */
export function readCall(call: Call): Value {
  const { method, args, keywords, notes } = call;
  const id = (keywords.get('spreadsheetId') ?? keywords.get('spreadsheet_id'))?.text;
  const range = keywords.get('range')?.text;
  if (id) notes.add({ kind: 'sheet', id, tab: range && concat(range, '!') });
  for (const { text, name } of args) if (!name) notes.consider(text);
  // A script's own function may have the name of a library's, so its arguments are kept either way.
  if (!call.owner || !RULE_FOR.has(method) || /^(save|export|run)$/.test(method)) {
    for (const [index, { text }] of args.entries()) notes.bind(argumentName(method, index + 1), text);
    for (const [key, { text }] of keywords) notes.bind(argumentName(method, key), text);
  }
  const result = RULE_FOR.get(method)?.(call) ?? hole(argumentName(method, 'return'));
  return typeof result === 'string' ? { text: result } : result;
}
