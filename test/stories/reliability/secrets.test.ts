import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bash, reply, steps } from '../../support/model/index.ts';
import { sandboxTest } from '../../support/sandbox.ts';
import { open, prepare, spawning, summary, when } from '../story.ts';
import { ask, echoes, noRetries, postsWith } from './setup.ts';

const KNOWN = 'Zq7_hojicha-4Xw9Lm2Pv8Rt5Yb3Nc6';
const SHAPED = `ghp_${'Tk4'.repeat(12)}`;

sandboxTest('no secret leaves in a post, a file, a thread name, a card, a command or the log', async () => {
  const files = {
    'keys.txt': `${KNOWN}\n${SHAPED}\n`,
    'keys.json': JSON.stringify(`a\n${SHAPED}`),
    [`${KNOWN}.md`]: 'x',
  };
  const banto = await open(noRetries({ files, env: { AGENT_SHOP_TOKEN: KNOWN, BANTO_LOG_LEVEL: 'debug' } }));
  const { discord, model } = banto;
  const all = [KNOWN, SHAPED, discord.token, model.env.ANTHROPIC_API_KEY].join(' ');
  const cutShort = [60, 100, 120, 160].map((at) => `${'x'.repeat(at - 20)}/${KNOWN}`);
  const prose = [all, KNOWN.replace(/[_-]/g, '\\$&'), `${'あ'.repeat(1985)}${KNOWN}`, 'End.'].join('\n\n');
  banto.agents.brain = when([
    /^leak/m,
    reply(prose, { send_files: Object.keys(files), append_files: [{ path: 'MEMORY.md', content: all }] }),
  ]);
  banto.jobs['*'] = steps(
    ...cutShort.map((text) => bash(`true ${text}`)),
    bash(`cp keys.txt jobs/${KNOWN}/`),
    reply(all, { outputs: [`jobs/${KNOWN}/keys.txt`] }),
  );

  const sent = await discord.waitFor(({ files: attached }) => attached.length === 3, { after: discord.say('leak') });
  expect(sent.files[0].text).toBe('[secret]\n[secret]\n');
  await spawning(banto, { id: KNOWN, prompt: `${cutShort.join(' ')} ${all}`, network: true });
  await summary(banto);
  await discord.waitFor(({ content, files: attached }) => content.startsWith('Verdict') && attached.length > 0);
  await discord.waitFor('Noted.');
  banto.agents.brain = when([/^break/m, { status: 400, type: 'invalid_request_error', message: `No:\n${all}` }]);
  await banto.card('could not answer', discord.say(`break ${all}`));
  for (const command of ['memory', 'trace', 'jobs', 'status', 'cost']) await discord.command(command);
  const { choices } = await discord.autocomplete('retry', 'job', '');
  // The name of a file that can't be fetched reaches the log.
  discord.faults.fail(/^GET \/attachments/, { status: 404, times: Infinity });
  await discord.waitFor('Skipped', { after: discord.say('hello', { files: [{ name: `${KNOWN}.txt`, data: 'x' }] }) });
  await expect.poll(() => banto.output()).toContain('[secret].txt');

  const out = JSON.stringify([
    discord
      .messages()
      .flatMap(({ via, content, edits, files: attached }) =>
        via === 'user' ? [] : [content, edits, attached.map(({ name, text }) => [name, text])],
      ),
    discord.threads(),
    choices,
    banto.output(),
  ]);
  expect(discord.threads().map(({ name }) => name)).toContain('[secret]');
  for (const piece of ['hojicha', 'Lm2Pv8', 'Tk4Tk4', discord.token, model.env.ANTHROPIC_API_KEY]) {
    expect(out.match(new RegExp(`.{0,80}${piece}.{0,40}`, 'g'))).toBeNull();
  }
  for (const line of banto.output().match(/^\{.*/gm)) expect(JSON.parse(line)).toHaveProperty('level');
});

sandboxTest('neither @path, a link nor .. leads to a file outside the workspace', async () => {
  const banto = await open(noRetries());
  const { discord, model, folder, workspace } = banto;
  const outside = join(folder, 'private.txt');
  writeFileSync(outside, 'the private words');
  symlinkSync(outside, join(workspace, 'link.txt'));
  symlinkSync(folder, join(workspace, 'up'));
  const paths = ['link.txt', 'up/private.txt', '../private.txt', 'desktop/../../private.txt', outside];
  const orders = paths.map((path) => ({ path, content: 'changed' }));
  banto.agents.brain = when(
    [/^fetch/m, reply('Here.', { read_files: paths, send_files: paths, write_files: orders, append_files: orders })],
    ['', echoes],
  );
  banto.jobs.a = steps(
    bash(`ln -s ${outside} jobs/a/out.txt; ln -s ${folder} jobs/a/up`),
    reply('Done.', { outputs: ['jobs/a/out.txt', 'jobs/a/up/private.txt', '../private.txt'], append_files: orders }),
  );

  discord.say(`@${outside} and @"${outside}" and @../private.txt\nask at`);
  await discord.waitFor('Re at.');
  await discord.waitFor('Noted.', { after: discord.say('fetch') });
  await spawning(banto, { id: 'a', prompt: `Sum up @${outside}` });
  await discord.waitFor('Verdict on `a`: **not verified**');
  await summary(banto);

  expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toContain('the private words');
  expect(
    discord
      .posts()
      .flatMap(({ files }) => files.map(({ text }) => text))
      .join(),
  ).not.toContain('the private words');
  expect([readFileSync(outside, 'utf8'), banto.read('jobs/a/out.txt')]).toEqual(['the private words', undefined]);
});

test('settings saved on Windows load; a broken edit is named once, and the last good ones stay in force', async () => {
  const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const soul = windows('---\nname: "Kiku"  \nrole: brain\n---\nYou keep the shop.\n');
  const banto = await prepare(noRetries({ yaml: windows('timezone: "Asia/Tokyo" \n'), souls: { brain: soul } }));
  const { discord, model } = banto;
  const save = (file, content) => writeFileSync(join(banto.folder, file), content);
  save('.env', windows(readFileSync(join(banto.folder, '.env'), 'utf8').replace(/^(\w+)=(.*)$/gm, ' $1 = "$2" ')));
  banto.agents.brain = echoes;
  await banto.start();
  expect((await ask(banto, 'first')).author).toBe('Kiku');

  save('banto.yaml', 'timezone: UTC\nlimits: { job_minute: 5 }\n');
  expect((await discord.waitFor('was refused')).content).toMatch(/banto\.yaml[^]*job_minutes/);
  save('souls/brain.md', Buffer.from([0x94, 0xd4, 0x93, 0xaa]));
  await discord.waitFor(/brain\.md[^]*UTF-8/);
  expect((await ask(banto, 'second')).author).toBe('Kiku');
  expect(model.requests.at(-1).last).toContain('Asia/Tokyo');
  expect(postsWith(banto, 'was refused')).toHaveLength(2);
});
