import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { shorten } from '../../src/cards/literal.ts';
import { quoted, row, table, whole } from '../../src/cards/table.ts';

const lines = (...rows) => table([rows], 5000).text.split('\n').slice(1, -1);

test.each([
  ['beside its label', 'out/a.md', ['  writes out/a.md']],
  ['on the next line', '記事/春の 新商品/第三章.md', ['  writes', '    記事/春の 新商品/第三章.md']],
  ['with less indent', 'a'.repeat(31), ['  writes', ` ${'a'.repeat(31)}`]],
  ['unbroken when too long', '長'.repeat(40), ['  writes', `    ${'長'.repeat(40)}`]],
])('a path goes %s', (_, path, expected) => {
  expect(lines(row(2, 'writes', whole(path)))).toEqual(expected);
});

test.each([
  'これは「とても長い文章」です。句読点や、小さい「っ」の前では折り返しません。'.repeat(5),
  'Mixed 日本語 and English ｶﾀｶﾅ words, コンピューターシミュレーションソフトウェア too. '.repeat(4),
  '👨‍👩‍👧‍👦🇯🇵👍🏽'.repeat(20),
  'がぎぐ'.normalize('NFD').repeat(20),
])('prose wraps at 32 columns and loses nothing: %s', (text) => {
  const wrapped = lines(...quoted(text));
  expect(wrapped.filter((line) => stringWidth(line) > 32 || !/^\| [^、。」\p{M}\u200d]/u.test(line))).toEqual([]);
  expect(wrapped.join('').replace(/[| ]/g, '')).toBe(text.replaceAll(' ', ''));
});

test('a long section does not crowd out a short one', () => {
  const { text, cut } = table([quoted('word '.repeat(999)), [row(0, 'last')]], 300);
  expect([cut, text.length <= 300, text.endsWith('…\n\nlast\n```')]).toEqual([true, true, true]);
});

test.each([
  ['short', 'short'],
  ['the key is sk-0123456789', 'the key is…'],
  ['cut at sk-01…', 'cut at…'],
  ['some/long/path/to/a-file.md', 'some/long/path/…'],
  [`${'あ'.repeat(14)}😀😀`, `${'あ'.repeat(14)}…`],
])('%s is shortened to %s', (text, short) => {
  expect(shorten(text, 16)).toBe(short);
});
