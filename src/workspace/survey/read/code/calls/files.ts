import { basename } from 'node:path';
import { concat, hole, isKnown, SCRATCH, UNKNOWN } from '../../../text.ts';
import { PATH_LIKE, type Write } from '../../notes.ts';
import { PARSED, type Value } from '../values.ts';
import { type Call, first, own, ownerName, type Rules } from './call.ts';

const WRITING_MODE = /^[rbt]*[wax+][bstx+]*([:|]\w*)?$/;
const MODE = /^[rwax][bt+]*$/;
const PATH_KEYWORD = /^(path(_or_buf(fer)?)?|file(_?(name|path))?|fname|fp|buf|excel_writer|dst|dest|out(put|file)?)$/i;
const FILE_MODULE = /^(os|shutil|fs\w*|promises|Deno|)$/;
/** Whose `write` takes a path, where a file's takes its content. */
const WRITES_TO_PATH = /^(Bun|sf|soundfile|wavfile|\w*[tT]ree)$/;
const ARCHIVES = new Map(Object.entries({ zip: '.zip', tar: '.tar', gztar: '.tar.gz' }));
const CHANGING_SQL = /^\s*(insert|update|delete|replace|create|alter|drop)\b/i;

/** The name of the statements with which a job's scripts change a database. */
const CHANGES = 'sql@changes';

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

function open(call: Call): Value | string {
  if (ownerName(call) === 'transports') return wrote(call, pathOf(call, 0));
  const keyword = (call.keywords.get('mode') ?? call.keywords.get('flags'))?.text;
  const onPath =
    call.owner && call.args.length < 3 && (call.args.length === 0 ? !pathOf(call, 0) : MODE.test(first(call)));
  const when = { text: keyword ?? call.args[onPath ? 0 : 1]?.text ?? 'r', matches: WRITING_MODE };
  const path = onPath ? own(call) : pathOf(call, 0);
  if (!isKnown(when.text) || WRITING_MODE.test(when.text)) return wrote(call, path, { shape: 'file', when });
  call.notes.load(path);
  // gspread's `open` takes a spreadsheet's title, which shows once a tab is asked of the result.
  return { text: UNKNOWN, book: call.owner && path };
}

function copy(call: Call): string | undefined {
  const onModule = FILE_MODULE.test(ownerName(call));
  if (onModule && pathOf(call, 1)) return wrote(call, pathOf(call, 1), { into: basename(first(call)) });
  if (call.args.length === 1 && /^(rename|replace)$/.test(call.method)) return mayWrite(call, 0);
  if (call.method !== 'replace' || call.args.length !== 2) return undefined;
  const known = isKnown(own(call)) && isKnown(first(call));
  return known ? concat(own(call).replace(first(call), () => call.args[1]?.text ?? '')) : UNKNOWN;
}

/** A database file is written only if some statement changes it. */
function openDatabase(call: Call): undefined {
  if (call.method === 'connect' && !/sqlite|duckdb/.test(ownerName(call))) return undefined;
  const path = pathOf(call, 0);
  if (path !== ':memory:') wrote(call, path, { shape: 'file', when: { text: hole(CHANGES), matches: /sql/ } });
  return undefined;
}

function runStatement(call: Call): undefined {
  if (call.method === 'to_sql' || CHANGING_SQL.test(first(call))) call.notes.bind(CHANGES, 'sql');
  return undefined;
}

/** The calls that write files, and those that read one which may hold settings. */
export const FILE_RULES: Rules = [
  ['open openSync ZipFile File', open],
  ['write_text write_bytes touch', (call) => wrote(call, own(call))],
  [
    `writeFile writeFileSync appendFile appendFileSync createWriteStream writeTextFile writeTextFileSync outputFile
     outputFileSync writeJson writeJsonSync writeJSON outputJson outputJsonSync toFile`,
    (call) => wrote(call, pathOf(call, /^xlsx$/i.test(call.owner?.name ?? '') ? 1 : 0)),
  ],
  [
    `to_csv to_excel to_json to_parquet to_pickle to_feather to_html to_markdown to_hdf to_file save_screenshot to_latex to_xml to_netcdf
     write_audiofile write_gif write_json VideoWriter SimpleDocTemplate createObjectCsvWriter write_csv write_parquet
     write_excel write_html write_image write_videofile write_pdf savefig imwrite imsave savetxt savez savez_compressed
     ExcelWriter FileHandler RotatingFileHandler TimedRotatingFileHandler basicConfig`,
    (call) => wrote(call, pathOf(call, 0)),
  ],
  ['urlretrieve', (call) => wrote(call, pathOf(call, 1))],
  [
    'save saveAs save_pretrained output export screenshot pdf Workbook Canvas',
    (call) => mayWrite(call, ownerName(call) === 'torch' ? 1 : 0),
  ],
  ['dump', (call) => (ownerName(call) === 'joblib' ? mayWrite(call, 1) : UNKNOWN)],
  ['write', (call) => (WRITES_TO_PATH.test(ownerName(call)) ? mayWrite(call, 0) : UNKNOWN)],
  ['add', (call) => (ownerName(call) === 'logger' ? mayWrite(call, 0) : undefined)],
  ['make_archive', (call) => wrote(call, concat(first(call), ARCHIVES.get(call.args[1]?.text ?? '') ?? UNKNOWN))],
  ['copy copy2 copyfile copyFile copyFileSync copySync cp cpSync move moveSync rename renameSync replace', copy],
  ['copytree', (call) => wrote(call, pathOf(call, 1), { shape: 'folder' })],
  ['extractall', (call) => wrote(call, pathOf(call, 0), { shape: 'folder' })],
  [
    'makedirs mkdir mkdirSync ensureDir ensureDirSync',
    (call) => wrote(call, pathOf(call, 0) ?? own(call), { shape: 'mkdir' }),
  ],
  ['connect Database DatabaseSync', openDatabase],
  ['execute executemany executescript to_sql prepare exec run', runStatement],
  ['read_text', (call) => call.notes.load(own(call))],
  ['read readFile readFileSync readTextFile readTextFileSync', (call) => call.notes.load(pathOf(call, 0))],
  [
    'readJson readJsonSync readJSON',
    (call) => {
      call.notes.load(first(call));
      return PARSED;
    },
  ],
];
