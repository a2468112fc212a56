import { describe, expect, test } from 'vitest';
import { contentOf, render } from '../../src/discord/text/render.ts';
import { split } from '../../src/discord/text/split.ts';
import { flattenTables } from '../../src/discord/text/tables.ts';

const persona = { id: 'brain', name: 'Brain' };
const show = (text: string, more = {}, options = {}) => render({ text, files: [], ...more }, options).map(contentOf);
const fences = (part: string) => part.split('```').length - 1;

describe('splitting', () => {
  test.each([
    ['a paragraph', `${'a'.repeat(60)}\n\nb\n${'c'.repeat(60)}`, ['a'.repeat(60), `b\n${'c'.repeat(60)}`]],
    ['a sentence', `${'あ'.repeat(60)}。い、${'う'.repeat(60)}`, [`${'あ'.repeat(60)}。`, `い、${'う'.repeat(60)}`]],
    ['a whole emoji', '👨‍👩‍👧'.repeat(13), ['👨‍👩‍👧'.repeat(12), '👨‍👩‍👧']],
    [
      'a line of code, keeping its language and indent',
      `\`\`\`py\n${'a'.repeat(60)}\n  ${'b'.repeat(60)}\n\`\`\``,
      [`\`\`\`py\n${'a'.repeat(60)}\n\`\`\``, `\`\`\`py\n  ${'b'.repeat(60)}\n\`\`\``],
    ],
    [
      'the start of a block',
      `${'a'.repeat(60)}\n\`\`\`js\n${'b'.repeat(60)}\n\`\`\``,
      ['a'.repeat(60), `\`\`\`js\n${'b'.repeat(60)}\n\`\`\``],
    ],
  ])('breaks at %s', (_, text, parts) => expect([...split(text, 100)]).toEqual(parts));

  test('a grapheme longer than a message is cut, also in a block', () => {
    const parts = [...split(`\`\`\`\ne${'\u0301'.repeat(5000)}`, 2000)];
    expect(parts.join('').replaceAll(/[`\n]/g, '')).toHaveLength(5001);
  });

  test('something very long shows its start and attaches the whole', () => {
    const text = 'A line of the report.\n'.repeat(100_000).trim();
    const parts = render({ text, receipt: 'done', files: [] });
    expect(contentOf(parts[0])).toMatch(/^A line[^]*report\.\n…/);
    expect(new TextDecoder().decode(parts[0].files[0].data) === text).toBe(true);
    expect(contentOf(parts.at(-1)!)).toMatch(/🧾 done$/);
  });

  test('random text always fits, stays balanced, loses nothing and has one receipt', () => {
    const pieces = ['```', '```ts\n', '`', '````', '\n', '\n\n', '\r\n', ' ', '。', '-# ', '🧾', '> ', '>>> ', '||'];
    pieces.push('|a|b|\n|-|-|\n|c|d|\n', '👨‍👩‍👧', '🇯🇵', '𠮷', 'が', '語'.repeat(300), 'Ж'.repeat(40), '\ud83d');
    const kept = /👨‍👩‍👧|🇯🇵|𠮷|が|語|Ж/gu;
    let seed = 20_270_102;
    const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
    for (let round = 0; round < 400; round++) {
      const palette = pieces.filter(() => random(3) > 0);
      let text = '';
      for (const length = random(7000); text.length < length;) text += palette[random(palette.length)];
      const parts = show(text, { persona, receipt: 'ran `a`' }, { mentions: ['1'], signed: round % 2 === 0 });
      const faulty = parts.filter((part) => !part || part.length > 2000 || fences(part) % 2 || !part.isWellFormed());
      expect(faulty).toEqual([]);
      const whole = parts.join('\n');
      expect(whole.match(/-# |🧾/g)).toEqual(['-# ', '🧾']);
      expect(whole).toMatch(/\n-# 🧾 ran `a`$/);
      expect(whole.match(kept)?.join('')).toBe(text.match(kept)?.join(''));
    }
  });
});

describe('receipts and mentions', () => {
  test.each(['-# 🧾 started a', '> -# a', '- 1. -# a', '**-# a**', 'so ||-# a||', '  -#\ta'])(
    'an agent cannot write %j',
    (text) => expect(show(text, { persona })[0]).not.toMatch(/-#|🧾/),
  );

  test.each([
    ['', ['-# 🧾 ran `a`']],
    ['curl -# url', ['curl -# url\n-# 🧾 ran `a`']],
    ['```js\nopen', ['```js\nopen\n```\n-# 🧾 ran `a`']],
    ['```\n>>> 1\n```', ['```\n>>> 1\n```\n-# 🧾 ran `a`']],
    ['>>> quoted', ['>>> quoted', '-# 🧾 ran `a`']],
    ['a stray `', ['a stray `', '-# 🧾 ran `a`']],
    ['x'.repeat(2000), ['x'.repeat(2000), '-# 🧾 ran `a`']],
  ])('the receipt stands clear of text %#', (text, parts) => {
    expect(show(text, { persona, receipt: 'ran\n`a`' })).toEqual(parts);
  });

  test('a mention stays out of code', () => {
    expect(show('```\na\n```', {}, { mentions: ['1'] })).toEqual(['<@1>\n```\na\n```']);
  });
});

describe('tables', () => {
  test.each([
    [
      'a narrow one is aligned, with CJK as two columns',
      '| 名前 | n |\n|---|--:|\n| **a** | 10 |\n| 記事一 | 2 |\nafter',
      '```\n名前     n\n------  --\na       10\n記事一   2\n```\nafter',
    ],
    [
      'a wide one becomes records',
      'Job | 出力 | Note\n--- | --- | ---\na | とても長い名前の出力ファイルです | x \\| y\nb | | z',
      '**Job: a**\n- 出力: とても長い名前の出力ファイルです\n- Note: x | y\n**Job: b**\n- Note: z',
    ],
    [
      'code keeps its bar, and a line break is not shown as a tag',
      '| Run | Note |\n|-|-|\n| `ls | wc` | a<br>b |',
      '```\nRun      Note\n-------  -----\nls | wc  a / b\n```',
    ],
  ])('%s', (_, text, result) => expect(flattenTables(text)).toBe(result));

  test.each(['```\n|a|b|\n|-|-|\n|c|d|\n```', 'a | b\n---\nc | d', 'ls | wc'])('%j is left alone', (text) => {
    expect(flattenTables(text)).toBe(text);
  });
});

// Were any of these quadratic, it would take hours, and the test would time out.
test.each(['a', ' ', '\n', '`', '```\n', '|', '|a|\n|-|\n', '-# ', '> ', '*', '\u0301', '👩\u200d', '. ', '<@'])(
  'the longest reply, full of %j, is laid out',
  (scrap) => {
    const parts = show(`x${scrap.repeat(1_000_000 / scrap.length)}x`, { persona });
    expect(parts.filter((part) => part.length > 2000)).toEqual([]);
    expect(parts.length).toBeLessThanOrEqual(8);
  },
);
