import { expect, test } from 'vitest';
import { foundIn, SHEET } from './support.ts';

test.each([
  ['fs.writeFileSync(\'out/a.json\', s); await appendFile("old/kept.txt", s)', ['out/a.json', 'edit old/kept.txt']],
  ["const to = path.join(os.homedir(), 'Desktop', 'a.csv')\nrows.pipe(fs.createWriteStream(to))", ['~/Desktop/a.csv']],
  ["const DIR: string = 'out';\nawait fs.promises.writeFile(`${DIR}/${slug(`${n}`)}.md`, s);", ['out/']],
  ["writeFileSync(path.resolve(__dirname, '..', 'out/a.txt'), s)", ['out/a.txt']],
  ["writeFileSync(new URL('./a.txt', import.meta.url), s)", ['tools/a.txt']],
  [
    "const config = { paths: { out: 'dist' } } as const;\nconst { out } = config.paths;\nwriteFile(out + '/a.js', s)",
    ['dist/a.js'],
  ],
  ["const dir = process.env.OUT ?? 'build'; writeFile(join(dir, 'a.txt'), s)", ['build/a.txt']],
  [
    "async function put(name: string, s: string): Promise<void> {\n  await writeFile(`out/${name}`, s);\n}\nput('a.md', '')",
    ['out/a.md'],
  ],
  ["const put = async (file) => { await writeFile(file, '') };\nput('out/a.md')", ['out/a.md']],
  ["const file = 'in.txt'; files.forEach((file) => writeFile(file, ''))", ['computed …']],
  ["for (const n of ['a', 'b']) { if (ok(n)) { writeFile(`out/${n}.txt`, '') } }", ['out/a.txt', 'out/b.txt']],
  [
    "class A { constructor() { this.dir = 'logs' } add(s) { fs.appendFileSync(`${this.dir}/a.log`, s) } }",
    ['logs/a.log'],
  ],
  ["try { fs.copyFileSync(a, 'out/b.txt') } catch (e) { fs.openSync('err.log', 'a') }", ['out/b.txt', 'err.log']],
  ["await page.screenshot({ path: 'shots/a.png' }); XLSX.writeFile(book, 'out/a.xlsx')", ['shots/a.png', 'out/a.xlsx']],
  ["execSync('date > out/a.txt'); spawn('cp', ['a', 'b.txt'], { cwd: 'sub' })", ['sub/b.txt', 'out/a.txt']],
  ["const quote = /['\"`]/g, half = n / 2; require('fs').writeFileSync('out/a.txt', s) // it's / here", ['out/a.txt']],
  [
    `function run() {\n  const ss = SpreadsheetApp.openById(ID);\n  ss.getSheetByName('台帳').appendRow(r);\n}\nvar ID = '${SHEET}';`,
    ['sheet ID 台帳'],
  ],
  [
    `const a = SpreadsheetApp.openById('${SHEET}'), b = SpreadsheetApp.openById('other');\na.getSheetByName('A'); b.getSheetByName('B')`,
    ['sheet ID A', 'sheet other B'],
  ],
  [
    `const spreadsheetId = '${SHEET}';\nawait sheets.spreadsheets.values.append({ spreadsheetId, range: 'Log!A:C' })`,
    ['sheet ID Log'],
  ],
  [`SpreadsheetApp.openById('${SHEET}').getRange('Plan!B2').setValue(1)`, ['sheet ID Plan']],
  [`SpreadsheetApp.openById('${SHEET}').getSheetByName(month())`, ['sheet ID *']],
  ["SpreadsheetApp.getActive().getSheetByName('Log')", ['computed spreadsheet … / Log']],
  [
    "// writeFile('a.txt')\n/* writeFile('b.txt') */\nlog(\"writeFile('c.txt')\"); readFileSync('d.txt'); fs.open('e.txt', 'r')",
    [],
  ],
  ["writeFile(join(os.tmpdir(), 'a'), s); res.write('a/b.txt'); /a/.exec('x > y.txt'); db.run('select 1 > 0')", []],
  ["import fs from 'node:fs'; import data from './data.json'; const x = require('left-pad')", []],
  ["const { OUT = 'out', other: to = 'b.txt' } = process.env; writeFile(`${OUT}/${to}`, s)", ['out/b.txt']],
  ["['a', 'b'].forEach((n) => writeFile(`out/${n}.txt`, ''))", ['out/a.txt', 'out/b.txt']],
  ["const to = 'dist'; await $`tar czf ${to}/a.tgz src`", ['dist/a.tgz']],
])('%s', async (source, expected) => {
  expect(await foundIn('a.ts', source)).toEqual(expected);
});
