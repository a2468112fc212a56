import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { dropCheckpoint } from '../../soak/journal.ts';
import { reply } from '../../support/model/index.ts';
import { prepare } from '../story.ts';
import { noRetries } from './setup.ts';

const archive = join(import.meta.dirname, '../../fixtures/format-1/folder.tar.gz');
const saved = () => JSON.parse(execFileSync('tar', ['-xzOf', archive, './discord.json'], { encoding: 'utf8' }));

async function unpacked() {
  const banto = await prepare(noRetries({ discord: { saved: saved() } }));
  execFileSync('tar', ['-xzf', archive, '--no-same-owner', '-C', banto.folder]);
  return banto;
}

/** Puts the program's clock just after the story, as grants lapse and costs are shown for a month. */
function clockOf({ messages }) {
  const shift = Math.round(messages.at(-1).at + 60_000 - Date.now());
  const code = `const { now } = Date; Date.now = () => now() + ${shift};`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` };
}

test.each([
  ['its checkpoint', () => {}],
  ['its entries alone', dropCheckpoint],
])('a folder of format 1 opens from %s, in another place, with everything in it', async (_, strip) => {
  const banto = await unpacked();
  const { discord, model } = banto;
  const known = new Set(discord.messages().map(({ id }) => id));
  const fresh = () => discord.posts().filter(({ id }) => !known.has(id));
  strip(banto.folder);
  banto.agents.brain = () => reply('Welcome back.');
  banto.jobs.supplier = () => reply('Found one.');
  await banto.start(clockOf(saved()));

  discord.say('Who am I?');
  await discord.waitFor('Welcome back.');
  expect(fresh()).toHaveLength(1);
  const [{ last, system }] = model.requests;
  for (const text of ['| My name is Kiku.', '| Likes hojicha', 'prices: verified']) expect(last).toContain(text);
  expect(system).toContain('Bow first.');
  expect((await discord.command('schedules')).content).toMatch(/Asia\/Tokyo[^]*weekly-order/);
  expect((await discord.command('grants')).content).toContain('menu/tea.md');
  expect((await discord.command('cost')).content).toMatch(/\$0\.\d*[1-9]\d* prices/);

  // The folder has moved, so the plan's places are not the ones that were shown, and it may ask once more.
  const card = await banto.card('supplier');
  discord.react(card, '✅');
  const next = await discord.until(() => fresh().find(({ content }) => content.includes('supplier')));
  if (next.pinged.length > 0) discord.react(next, '✅');
  await discord.waitFor('Verdict on `supplier`: **verified**');
});

test('a folder of a newer format is refused', async () => {
  const banto = await unpacked();
  const database = new DatabaseSync(join(banto.folder, '.banto/journal.sqlite'));
  database.exec("UPDATE keyv SET value = json_set(value, '$.value.journal', 99) WHERE key = 'checkpoint'");
  database.close();
  expect(await banto.launch().exited).toBe(1);
  expect(banto.output()).toMatch(/written by a newer Banto.*Upgrade/);
});
