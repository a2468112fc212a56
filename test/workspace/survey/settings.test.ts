import { expect, test } from 'vitest';
import { SHEET, workspaceWith } from './support.ts';

const FILES = {
  'c.json': JSON.stringify({ sheet: { id: SHEET, tab: '売上' }, out: { file: 'out/a.csv' } }),
  'c.yaml': `\uFEFFsheet:\r\n  id: ${SHEET}\r\n  tab: 売上\r\nout: { file: out/a.csv }\r\n`,
  'c.toml': `[sheet]\nid = "${SHEET}"\ntab = "売上"\n\n[out]\nfile = "out/a.csv" # daily\n`,
  '.env': `SHEET_ID=${SHEET}\nOUT="out/a.csv"\n`,
  'broken.json': '{"out": ',
  'posts.json': JSON.stringify({ title: 'Illustrator tips' }),
  'config.json': JSON.stringify({ url: 'http://localhost:8765' }),
};

test.each([
  ['a.py', 'c = json.load(open("c.json"))\nopen(c["out"]["file"], "w")', ['out/a.csv']],
  [
    'a.py',
    'def load(p):\n    return yaml.safe_load(Path(p).read_text())\nopen(load("c.yaml")["out"].get("file"), "w")',
    ['out/a.csv'],
  ],
  [
    'a.py',
    'c = tomllib.load(open("c.toml", "rb"))["sheet"]\ngc.open_by_key(c["id"]).worksheet(c["tab"])',
    ['sheet ID 売上'],
  ],
  ['a.py', 'c = ConfigParser()\nc.read("c.toml")\nopen(c.get("out", "file"), "w")', ['out/a.csv']],
  ['a.py', 'load_dotenv()\ngc.open_by_key(os.environ["SHEET_ID"]).worksheet("Log")', ['sheet ID Log']],
  ['a.py', 'open("c.json")\ngc.open_by_key(lookup()).worksheet("Log")', ['sheet ID Log']],
  ['a.py', 'load_dotenv()\nprint(json.load(open("posts.json")), open("c.json"), open("gone.json"))', []],
  ['a.py', 'open(json.load(open("broken.json"))["out"], "w")', ['computed …']],
  ['a.py', 'post(json.load(open("config.json"))["url"])', ['resource design']],
  ['a.js', "const { out } = require('./c.json'); writeFile(out.file, s)", ['out/a.csv']],
  ['a.js', "import c from './c.json' with { type: 'json' }; writeFile(c.out.file, s)", ['out/a.csv']],
  ['a.js', "writeFile(JSON.parse(readFileSync('c.json', 'utf8')).out.file, s)", ['out/a.csv']],
  ['a.js', "import 'dotenv/config'; writeFile(process.env.OUT, s)", ['out/a.csv']],
  ['a.sh', 'echo > "$(jq -r .out.file c.json)"', ['out/a.csv']],
])('%s: %s', async (name, source, expected) => {
  expect(await workspaceWith({ ...FILES, [name]: source }).found(`Run ${name}`)).toEqual(expected);
});

test('a settings file that the prompt names gives its sheet and tab', async () => {
  expect(await workspaceWith(FILES).located('Add a row to the sheet of c.yaml.')).toEqual(['sheet ID 売上 @ c.yaml:3']);
});
