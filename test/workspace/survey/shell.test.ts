import { expect, test } from 'vitest';
import { foundIn, SHEET } from './support.ts';

test.each([
  ['echo a > out/a.txt; echo b >>"out/b c.txt" 2>out/LOG', ['out/a.txt', 'out/b c.txt', 'out/LOG']],
  ['date &> old/kept.txt', ['edit old/kept.txt']],
  ['make 2>&1 | tee -a logs/a.log logs/b.log >/dev/null', ['logs/a.log', 'logs/b.log']],
  ['cp a.png b.png ~/Desktop/', ['~/Desktop/a.png', '~/Desktop/b.png']],
  ['cp new/kept.txt old', ['edit old/kept.txt']],
  ['cp -r site "$HOME/Desktop/site"; mv *.png out/', ['~/Desktop/site/', 'out/']],
  ['mv a.txt out/b.txt', ['out/b.txt']],
  ['curl -sSLo dl/a.zip "$URL" && pandoc a.md \\\n  --output=out/a.pdf', ['dl/a.zip', 'out/a.pdf']],
  ['tar -czf out/a.tgz src; tar xf a.tgz -C unpacked; zip -r out/a.zip src', ['out/a.tgz', 'unpacked/', 'out/a.zip']],
  ["sed -i '' 's/a/b/' old/kept.txt; sed -n 's/a/b/' other.txt", ['edit old/kept.txt']],
  ['sudo env A=1 ffmpeg -y -i in.mov -vf scale=1:2 video/out.mp4', ['video/out.mp4']],
  ['OUT=reports\nexport FILE="${OUT}/a.csv"\n: > $FILE', ['reports/a.csv']],
  ['OUT="${OUT:-build}"; mkdir -p "$OUT" empty; date > "$OUT/$(date +%F).log"', ['empty/', 'build/']],
  ['DEST=${1:-out/default.txt}\necho > "$DEST"', ['out/default.txt']],
  ['if [ -n "$X" ]; then D=a; else D=b; fi; echo > $D/x.txt', ['a/x.txt', 'b/x.txt']],
  ['for n in a b; do echo > "out/$n.md"; done', ['out/a.md', 'out/b.md']],
  ['for f in in/*.md; do cat "$f" > "out/$(basename "$f")"; done', ['out/']],
  ['HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\necho > "$HERE/../out/a.txt"', ['out/a.txt']],
  ['cd "$(dirname "$0")"\necho > a.txt', ['tools/a.txt']],
  ['(cd sub && echo > a.txt); echo > b.txt', ['sub/a.txt', 'b.txt']],
  ['save() {\n  local to="$1"\n  echo > "$to"\n}\nsave out/a.txt', ['out/a.txt']],
  ['case $1 in\n  a|b) echo > out/a.txt ;;\nesac', ['out/a.txt']],
  ["cat > out/a.md <<'END'\n> quoted\ndon't\nEND\necho > out/b.md", ['out/a.md', 'out/b.md']],
  ['D=out\npython3 - <<END\nopen("$D/a.txt", "w")\nEND', ['out/a.txt']],
  [`bash -c 'echo > out/a.txt'; node -e "fs.writeFileSync('out/b.txt', '')"`, ['out/a.txt', 'out/b.txt']],
  ['echo > "$TARGET"; echo > "day-$(date).txt"', ['computed …', 'computed day-….txt']],
  [
    'echo > /etc/motd; echo > ../up.txt; echo > .git/config',
    ['outside /etc/motd', 'outside ../up.txt', 'outside .git/config'],
  ],
  ['rsync -av site/ me@host:/srv/site', ['outside me@host:/srv/site']],
  [
    `ID=${SHEET}\ncurl "https://sheets.googleapis.com/v4/spreadsheets/$ID/values/%E5%A3%B2%E4%B8%8A!A1:append?x=1"`,
    ['sheet ID 売上'],
  ],
  ['# echo > a.txt\necho "a > b.txt" \'> c.txt\' # > d.txt\ncat < in.txt >&2', []],
  ['set -euo pipefail; set -o errexit; grep -o a/b in.txt; ssh -o A=b host; aws ls --output json', []],
  ['[[ $a > $b && $c > $d ]] && (( n > 3 )) && echo $(( n > 4 ))', []],
  ['T=$(mktemp -d); echo > "$T/a"; echo > /tmp/b.$$; echo > "${TMPDIR:-/tmp}/c"', []],
  ['source .venv/bin/activate; . ~/.profile; /usr/bin/env true; diff <(sort a) <(sort b)', []],
])('%s', async (source, expected) => {
  expect(await foundIn('a.sh', source)).toEqual(expected);
});
