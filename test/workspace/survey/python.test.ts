import { expect, test } from 'vitest';
import { foundIn, SHEET } from './support.ts';

test.each([
  [
    'open("out/a.txt", "w"); open(file="out/b", mode="ab"); open("old/kept.txt", "r+")',
    ['out/a.txt', 'out/b', 'edit old/kept.txt'],
  ],
  ['with open("in.txt") as a, open("out/a.txt", "w", encoding="utf-8") as b:\n    df.to_csv(b)', ['out/a.txt']],
  ['open("out/a.txt", "a" if resume else "w")', ['out/a.txt']],
  [
    'OUT: Path = Path("out")\n(OUT / "sub" / "a.md").write_text("x")\n(OUT / "b.md").open("w")',
    ['out/sub/a.md', 'out/b.md'],
  ],
  ['(Path.home() / "Desktop" / "a.png").write_bytes(b"")', ['~/Desktop/a.png']],
  ['plt.savefig(os.path.join(os.path.expanduser("~/Desktop"), "a.png"), dpi=300)', ['~/Desktop/a.png']],
  ['df.to_csv(os.environ["HOME"] + "/Documents/a.csv")', ['outside ~/Documents/a.csv']],
  ['BASE = Path(__file__).resolve().parents[1]\ndf.to_excel(BASE / "out/a.xlsx")', ['out/a.xlsx']],
  ['HERE = os.path.dirname(os.path.abspath(__file__))\nopen(f"{HERE}/a.log", "a")', ['tools/a.log']],
  ['D = "out"\ndf.to_csv(f"{D}/day-{now:%Y%m%d}-{row[\'id\']}.csv")', ['out/']],
  ['open("a/%s.txt" % name, "w"); open("{}/{n}.txt".format("b", n="c"), "w")', ['a/', 'b/c.txt']],
  ['for name in ["a", "b"]:\n    img.save(f"img/{name}.png")', ['img/a.png', 'img/b.png']],
  ['CONFIG = {"out": "out/a.json"}\njson.dump(x, open(CONFIG["out"], "w"))', ['out/a.json']],
  ['D = os.environ.get("OUT", "build")\nos.makedirs(D, exist_ok=True)\nopen(D + "/a.txt", "w")', ['build/a.txt']],
  [
    'p.add_argument("-o", "--out-file", default="out/a.csv")\nargs = p.parse_args()\ndf.to_csv(args.out_file)',
    ['out/a.csv'],
  ],
  ['def main():\n    open(OUT, "w")\n\nOUT = "out/a.txt"', ['out/a.txt']],
  [
    'path = "in.txt"\ndef dump(data, path):\n    open(path, "w")\ndump(1, "out/a.txt")\ndump(2, path="out/b.txt")',
    ['out/a.txt', 'out/b.txt'],
  ],
  ['def where(n) -> Path:\n    return Path("out") / n\nwhere("a.md").write_text("")', ['out/a.md']],
  [
    'class Log:\n    def __init__(self, to):\n        self.to = Path(to)\n    def add(self):\n        open(self.to / "a.log", "a")\nLog("logs").add()',
    ['logs/a.log'],
  ],
  [
    'shutil.copy("a.png", "old"); shutil.move(src, "done/a.txt"); os.replace(tmp, "b.txt")',
    ['old/a.png', 'done/a.txt', 'b.txt'],
  ],
  ['subprocess.run(["pandoc", "a.md", "-o", "out/a.pdf"]); os.system(f"date > out/{n}.txt")', ['out/a.pdf', 'out/']],
  ['os.chdir("sub")\nopen("a.txt", "w")', ['sub/a.txt']],
  ['if x:\n    to = "a.txt"\nelse:\n    to = "b.txt"\nopen(to, "w")', ['a.txt', 'b.txt']],
  ['to = "in.txt"\nopen(to)\nto = "b.txt"\nopen(to, "w")', ['b.txt']],
  ['a, b = "in.txt", Path("out")\nb /= "b.txt"\nb.write_text(open(a).read())', ['out/b.txt']],
  ['name = "a"\nfor i, (name, x) in enumerate(rows):\n    open(f"out/{name}.txt", "w")', ['out/']],
  ['class A:\n    OUT = "a.txt"\n    def go(self):\n        open(self.OUT, "w")', ['a.txt']],
  ['open(sys.argv[1], "w")', ['computed …']],
  ['df.to_parquet("s3://bucket/a.parquet")', ['outside s3://bucket/a.parquet']],
  [`KEY = "${SHEET}"\nbook = gc.open_by_key(KEY)\nbook.worksheet("売上").append_row(r)`, ['sheet ID 売上']],
  [`gc.open_by_url("https://docs.google.com/spreadsheets/d/${SHEET}/edit#gid=0").sheet1`, ['sheet ID *']],
  [
    `SHEET_ID = "${SHEET}"\nTAB = "Q1 plan"\napi.values().append(spreadsheetId=SHEET_ID, range=f"'{TAB}'!A:C")`,
    ['sheet ID Q1 plan'],
  ],
  [`api.values().update(spreadsheetId="${SHEET}", range="A1:B2")`, ['sheet ID *']],
  ['gc.open_by_key(os.environ["KEY"]).worksheet("Log")', ['computed spreadsheet … / Log']],
  ['"""open("a.txt", "w")"""\n# open("b.txt", "w")\nprint("open(\'c.txt\', \'w\')", "Done!A1")', []],
  ['open("a.txt"); open("b.txt", "rb"); Path("c.txt").open(); Image.open(p); pd.read_csv("d.csv")', []],
  [
    'df.to_csv(); df.to_json(orient="records"); df.to_csv(sys.stdout); user.save(); s.replace("a/b", "c/d"); d.copy()',
    [],
  ],
  ['with tempfile.TemporaryDirectory() as d:\n    open(os.path.join(d, "a"), "w")\nopen(os.devnull, "w")', []],
  ['import os, json\nfrom pathlib import Path\nf.write("a/b.txt")', []],
  ['for p in sorted(Path("posts").glob("*.md")):\n    p.write_text("")', ['posts/']],
  ['class C:\n    to: Path = Path("out")\nc = C()\ndf.to_latex(c.to / "a.tex")', ['out/a.tex']],
  ['def save(how):\n    open(how["to"], "w")\nsave({"to": "out/a.txt"})', ['out/a.txt']],
  ['sf.write("a.wav", x, 8000); shutil.make_archive("b", "zip", "c"); z.write("d.txt", "e")', ['a.wav', 'b.zip']],
  ['sqlite3.connect("a.db").execute("INSERT INTO t VALUES (1)")', ['a.db']],
  ['sqlite3.connect("a.db").execute("SELECT 1")', []],
  ['gc.open("勤怠").worksheet("12月")', ['sheet 勤怠 12月']],
])('%s', async (source, expected) => {
  expect(await foundIn('a.py', source)).toEqual(expected);
});
