import assert from 'node:assert/strict';
import { repeat } from '../measure.ts';
import { consoleCommand, loadConsole } from './console.ts';
import type { Feature } from './feature.ts';

const SECTION = [
  '## Stock',
  'Three kinds of tea are in stock, and the price of each is the same as last spring. '.repeat(4),
  '煎茶と玉露の在庫は十分です。ほうじ茶は残りわずかです🍵。'.repeat(4),
  '| Tea | 価格 |\n|---|---:|\n| 煎茶 | 300 |\n| Assam | 1,200 |',
  '```js\nconst total = rows.reduce((sum, row) => sum + row.price, 0);\n```\n\n',
].join('\n\n');

/** Markdown of about that many characters, in both languages, with tables and code. */
export const prose = (length: number) => SECTION.repeat(Math.ceil(length / SECTION.length));

export const history: Feature = {
  usual: 60,
  of: 'turns of history',
  async run(bench, turns) {
    await bench.time('All the turns', () => repeat(turns, () => bench.ask(prose(1200))));
    await bench.time('Message to reply', () => bench.ask());
    await bench.time('`/trace`', () => bench.discord.command('trace', { agent: 'brain' }));
    await bench.time("The console's first load", () => loadConsole(bench));
    await bench.time('`/cost` in the console', () => consoleCommand(bench, 'cost'));
    await bench.time('Stop and start', () => bench.restart());
    await bench.time('The first reply after it', () => bench.ask());
  },
};

export const threads: Feature = {
  usual: 5,
  of: 'threads',
  async run(bench, count) {
    const { discord } = bench;
    const channels = Array.from({ length: count }, (_, place) => discord.startThread(`Topic ${place}`));
    const answered = (channel: string) =>
      discord.waitFor((post) => post.channel === channel && post.content.includes('Noted.'), {
        after: discord.say('What teas do we have?', { channel }),
      });
    await bench.time('A message in each at once, to the last reply', () => Promise.all(channels.map(answered)));
    // Only the latest conversations keep their CLI, so in a long list the first has to start one.
    await bench.time('Message to reply in the first', () => answered(channels[0]));
    await bench.time('And there again', () => answered(channels[0]));
    await bench.time('Stop and start', () => bench.restart());
  },
};

export const reply: Feature = {
  usual: 10_000,
  of: 'characters in a reply',
  async run(bench, length) {
    const { discord } = bench;
    const before = discord.posts().length;
    await bench.time('Message to its last part', () => bench.ask(prose(length)));
    const parts = discord.posts().slice(before);
    assert.ok(
      parts.flatMap(({ content, files }) => [content, ...files.map(({ text }) => text)]).join('').length > length,
    );
    await bench.time("The console's first load", () => loadConsole(bench));
  },
};
