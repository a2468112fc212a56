import { readFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { needChromium, postWith, visit, write } from '../../support/browser.ts';
import { bash, hang, reply, steps } from '../../support/model/index.ts';
import { sandboxTest } from '../../support/sandbox.ts';
import { open, when } from '../story.ts';

beforeEach(needChromium);

const two = [
  { id: 'research', prompt: 'Research tea prices', writes: ['research/'] },
  { id: 'notes', prompt: 'Draft the notes', writes: ['notes/', 'drafts/'], scans: ['research/'], network: true },
];

const rowsOf = (table) =>
  table
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.innerText.replace(/\s+/g, ' '))));

sandboxTest('the main job is approved from the console, and the card in Discord says so', async () => {
  const banto = await open();
  banto.agents.brain = when(
    ['Every job of this plan has ended', reply('The notes are missing.')],
    ['write the chapter', reply('I propose two jobs.', { spawn: two })],
  );
  banto.jobs.research = steps(bash('echo 42 > research/tea.md'), reply('Found it.', { outputs: ['research/tea.md'] }));
  banto.jobs.notes = () => reply('Saved them.', { outputs: ['notes/n.md'] });
  const page = await visit(banto.link());
  expect(page.url()).toBe(`${banto.api().url}/`);
  expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: 'Strict' }]);

  await write(page, 'write the chapter');
  const inDiscord = await banto.card('research');
  const card = postWith(page, 'Start 2 jobs');
  await card.waitFor();
  expect(await page.title()).toBe('(1) Banto');
  expect(await card.locator('caption').allTextContents()).toEqual(['Overlaps', 'Inventory']);
  expect(await rowsOf(card.getByRole('table'))).toEqual([
    ['research/', 'scanned by notes written by research', 'scan over output: protected'],
    ['research Research tea prices', 'writes research/', ''],
    ['notes Draft the notes', 'writes notes/ drafts/ scans (read-only) research/', 'network: anywhere'],
  ]);
  expect(await postWith(page, 'I propose').locator('.receipt').innerText()).toMatch(/research.*notes/);
  expect(banto.requestsOf('research')).toEqual([]);

  await card.getByRole('button', { name: '✅' }).click();
  await banto.discord.until(() => /Approved by an owner at the console/.test(inDiscord.content));
  await postWith(page, 'The notes are missing.').waitFor();
  expect(await card.getByRole('button').count()).toBe(0);
  expect(banto.read('research/tea.md')).toBe('42\n');
  const jobs = page.getByRole('region', { name: 'Jobs' });
  expect((await jobs.locator('.status').allTextContents()).sort()).toEqual(['not verified', 'verified']);
  expect(await page.locator('.spent b').innerText()).toMatch(/^\$0\.(?!00)/);

  await jobs.getByRole('link', { name: 'research' }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('↓ tea.md').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toBe('42\n');
  page.once('dialog', (dialog) => dialog.accept());
  await jobs.getByRole('button', { name: 'Undo research' }).click();
  await expect.poll(() => banto.read('research/tea.md')).toBeUndefined();
});

sandboxTest('with no Discord, the keyboard alone approves a plan, and stops and retries a job', async () => {
  const banto = await open({ consoleOnly: true });
  const parent = { id: 'book', prompt: 'Write the book', writes: ['book/'], network: true };
  banto.agents.brain = when(['go ahead', reply('I propose a job.', { spawn: [parent] })]);
  banto.jobs.book = () => reply('Splitting it.', { spawn: [{ id: 'preface', prompt: 'Write the preface' }] });
  banto.jobs['*'] = hang;
  const page = await visit(banto.link());
  const { keyboard } = page;
  async function tabTo(name: RegExp) {
    const focused = () => page.evaluate(() => document.activeElement.closest('button')?.outerHTML ?? '');
    for (let left = 60; left > 0 && !name.test(await focused()); left--) await keyboard.press('Tab');
    expect(await focused()).toMatch(name);
    await keyboard.press('Enter');
  }

  await tabTo(/Skip to the message box/);
  await keyboard.type('go ahead\n');
  await postWith(page, 'Start 1 job').waitFor();
  await tabTo(/✅/);
  await page.locator('.tree .tree .job', { hasText: /preface.*running/ }).waitFor();

  await tabTo(/Skip to the message box/);
  await keyboard.type('/sto');
  await page.getByRole('option', { name: '/stop', selected: true }).waitFor();
  await keyboard.type('\npre');
  await expect.poll(() => page.locator('#completions b').allTextContents()).toEqual(['preface']);
  await keyboard.press('Tab');
  expect(await page.locator('#text').inputValue()).toBe('/stop job:preface ');
  await keyboard.type('\n/stop book\n');
  await page.getByText('No job is running.').waitFor();
  await tabTo(/Retry book/);
  await page.getByRole('button', { name: 'Stop book' }).waitFor();
});

test('a message goes to the chosen agent with its file; a reply goes to its author, and to a card is a no', async () => {
  const banto = await open({ consoleOnly: true });
  banto.agents.overseer = when(['and you', reply('Still well.')], ['', reply('All is well.')]);
  banto.agents.brain = when(['too broad', reply('Understood.')], ['plan it', reply('I propose two.', { spawn: two })]);
  const page = await visit(banto.link());

  await page.getByLabel('To', { exact: true }).selectOption('Overseer');
  await page.locator('#picker').setInputFiles({ name: '見積.csv', mimeType: 'text/csv', buffer: Buffer.from('a,b\n') });
  await write(page, 'look\nat this');
  await postWith(page, 'All is well.').getByRole('button', { name: 'Reply' }).click();
  const [{ last }] = banto.requestsOf('overseer');
  expect(last).toContain('look\nat this');
  expect(banto.read(/[\w/-]+見積\.csv/.exec(last)[0])).toBe('a,b\n');
  await write(page, 'and you?');
  await postWith(page, 'Still well.').waitFor();

  await write(page, 'plan it');
  await page.getByRole('button', { name: 'No, with a reason' }).click();
  await write(page, 'too broad');
  await postWith(page, 'Understood.').waitFor();
  expect(await page.locator('.outcome').innerText()).toMatch(/^❌/);
});

test('an agent’s words stay text, and its files cannot run', async () => {
  const html = '<script>document.title = "ran"</script><img src=x onerror="document.title = 1">';
  const elsewhere = 'http://127.0.0.1:9';
  const banto = await open({
    consoleOnly: true,
    files: { 'page.html': html, 'drawing.svg': html },
    souls: { brain: `---\nrole: brain\nname: Banto\navatar: https://127.0.0.1:9/face.png\n---\nHelp.` },
  });
  const text = [
    `**Bold** & \`a < b\` ${html}`,
    '<div class="receipt"><button class="yes">✅ start</button></div>',
    `![chart](${elsewhere}/a.png) [click](javascript:alert(1)) [bank.example](${elsewhere}/b)`,
    '🧾 nothing\n✅ start\n❌ don’t start',
  ].join('\n\n');
  banto.agents.brain = when(
    ['files', reply('Here.', { send_files: [{ path: 'page.html' }, { path: 'drawing.svg' }] })],
    ['deep', reply(`${'> '.repeat(9000)}bottom`)],
    ['', reply(text)],
  );
  const page = await visit(banto.link());

  await write(page, '<b>hello</b>');
  const post = postWith(page, 'Bold');
  const said = await post.locator('.body').innerText();
  for (const kept of [`Bold & a < b ${html}`, '<button class="yes">', 'bank.example (127.0.0.1:9)', '📄 nothing'])
    expect(said).toContain(kept);
  expect(await post.locator('img, script, .receipt, .card, .notice, .body button').count()).toBe(0);
  expect(await post.locator('a').evaluateAll((links) => links.map(({ href }) => href))).toEqual([
    `${elsewhere}/a.png`,
    `${elsewhere}/b`,
  ]);
  expect(await post.locator('.tag').innerText()).toBe('agent');
  await postWith(page, '<b>hello</b>').waitFor();

  await write(page, 'files');
  await postWith(page, 'drawing.svg').waitFor();
  const links = await page.locator('.files a').evaluateAll((all) => all.map(({ href }) => href));
  expect(links).toHaveLength(2);
  for (const link of links) {
    expect((await page.request.get(link)).headers()).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': expect.stringMatching(/^attachment/),
      'content-security-policy': expect.stringContaining('sandbox'),
    });
  }
  await write(page, 'deep');
  await postWith(page, 'bottom').waitFor({ state: 'attached' });
  expect(await page.title()).toBe('Banto');
});

test('the chart counts each first reply under its context size', async () => {
  const banto = await open({ consoleOnly: true });
  banto.agents.brain = when(
    ['short', { text: reply('Fine.'), usage: { input: 5000 } }],
    ['long', { text: reply('I’m spawning the job now.'), usage: { input: 40_000 } }],
    ['', reply('I start nothing.', { none: 'a slip' })],
  );
  const page = await visit(banto.link());
  await write(page, 'short');
  await postWith(page, 'Fine.').waitFor();
  await write(page, 'long');
  await expect.poll(() => page.locator('.chart .value').allTextContents()).toEqual(['0%', '100%']);
  expect((await rowsOf(page.locator('.bands'))).filter(([, replies]) => replies !== '0')).toEqual([
    ['4k', '1', '0'],
    ['32k', '1', '1'],
  ]);
});

test('a draft outlives a restart, after which the page carries on', async () => {
  const banto = await open({ consoleOnly: true });
  const page = await visit(banto.link());
  const { port } = new URL(banto.link());
  await banto.stop();
  await write(page, 'are you there?');
  await page.getByText('Banto did not answer').waitFor();
  await expect.poll(() => page.locator('#text').inputValue()).toBe('are you there?');
  await banto.start({ BANTO_PORT: port });
  await page.keyboard.press('Enter');
  await postWith(page, 'Noted.').waitFor();
  expect(await page.getByRole('article').count()).toBe(2);
  expect(await page.getByRole('alert', { includeHidden: true }).innerText()).toBe('');
});

test('on a phone, in Japanese, nothing is wider than the screen, and an input method’s Enter sends nothing', async () => {
  const banto = await open({ consoleOnly: true, env: { BANTO_LANG: 'ja' } });
  const spawn = two.map((job) => ({ ...job, writes: [`${job.id}/${'long'.repeat(40)}/`] }));
  banto.agents.brain = () => reply(`提案します。${'x'.repeat(300)}`, { spawn });
  const page = await visit(banto.link(), { viewport: { width: 340, height: 700 }, colorScheme: 'dark' });
  await page.getByRole('textbox', { name: 'メッセージ' }).fill('お願い');
  await page.dispatchEvent('#text', 'keydown', { key: 'Enter', isComposing: true });
  expect(await page.locator('#text').inputValue()).toBe('お願い');
  await page.getByRole('button', { name: '送信' }).click();
  await page.getByRole('button', { name: '✅ 開始する' }).waitFor();

  for (const pane of ['チャット', '状況', 'ルーム']) {
    await page.getByRole('button', { name: pane, exact: true }).click();
    const tooWide = await page
      .locator('body *:not(.unseen *)')
      .evaluateAll((all) => all.filter((one) => one.getBoundingClientRect().right > 341).map((one) => one.outerHTML));
    expect(tooWide).toEqual([]);
  }
});

test('with no account and no CLI it starts, and both the terminal and the console say what to do', async () => {
  const env = { BANTO_CLAUDE: '', AGENT_ANTHROPIC_API_KEY: '' };
  const banto = await open({ consoleOnly: true, path: '/nowhere', env });
  const page = await visit(banto.link());
  for (const text of [banto.output(), await page.getByRole('note').innerText()])
    expect(text).toMatch(/Claude Code was not found.*npm install[^]*AGENT_ANTHROPIC_API_KEY[^]*banto demo/);
  const health = await page.request.get(`${banto.api().url}/health`);
  expect(await health.json()).toEqual({ status: 'degraded', discord: 'off', model: 'missing' });
  await write(page, 'hello');
  await page.locator('.card.open').waitFor();
});
