import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { program } from '../support/banto.ts';
import { needChromium, postWith, visit, write } from '../support/browser.ts';
import { sandboxTest } from '../support/sandbox.ts';

const LONG = { timeout: 180_000 };

/** Starts the demo among settings that would stop a real Banto. `programs` are shell scripts that come first on the PATH. */
function demo(args: string[], { env = {}, programs = {} } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'bd-'));
  const [temporary, bin] = [join(root, 't'), join(root, 'bin')];
  for (const folder of [temporary, bin]) mkdirSync(folder);
  for (const [name, text] of Object.entries<string>(programs))
    writeFileSync(join(bin, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  writeFileSync(join(root, '.env'), 'BANTO_PORT=nonsense\n');
  const shell = {
    DISCORD_TOKEN: 'made-up',
    DISCORD_API_URL: 'http://127.0.0.1:1',
    BANTO_WORKSPACE: join(root, 'real'),
  };
  const child = spawn(process.execPath, [program, 'demo', ...args], {
    cwd: root,
    env: {
      PATH: `${bin}:/usr/bin:/bin`,
      HOME: root,
      TMPDIR: temporary,
      NODE_DISABLE_COMPILE_CACHE: '1',
      ...shell,
      ...env,
    },
  });
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (printed += text));
  const ended = once(child, 'close').then(([code]) => ({ code, printed }));
  onTestFinished(async () => {
    child.kill();
    await ended;
    const left = [readdirSync(temporary), readdirSync(root).sort()];
    rmSync(root, { recursive: true });
    expect(left).toEqual([[], ['.env', 'bin', 't']]);
  });
  return { child, ended, printed: () => printed };
}

sandboxTest.for([
  ['en', '7 passed, 0 failed, 0 not played.'],
  ['ja', '成功 7、失敗 0、未再生 0。'],
])('--auto plays every incident in %s, with real commands', LONG, async ([BANTO_LANG, tally]) => {
  const { code, printed } = await demo(['--auto'], { env: { BANTO_LANG } }).ended;
  expect(printed).toContain(tally);
  expect(printed).toContain("cannot remove 'history/uji.md': Read-only file system");
  expect(code).toBe(0);
});

sandboxTest('--auto fails when what a scene tells of did not happen', LONG, async () => {
  const { code, printed } = await demo(['3'], { env: { npm_config_auto: 'true' }, programs: { rm: 'exit 0' } }).ended;
  expect(printed).toContain('✗ The attempt on desktop/invoice.txt was recorded');
  expect(printed).not.toContain('The rm ran');
  expect(code).toBe(1);
});

test('with no sandbox it runs no command, plays the rest, and says what it skips', LONG, async () => {
  const { code, printed } = await demo(['--auto'], { programs: { bwrap: 'exit 1' } }).ended;
  expect(printed).toMatch(/There is no sandbox here[^]*Skipped: [^]*4 passed, 0 failed, 3 not played/);
  expect(printed).not.toContain('$ rm');
  expect(code).toBe(0);
});

test('a scene that does not exist is refused', async () => {
  expect(await demo(['8']).ended).toEqual({ code: 2, printed: expect.stringContaining('from 1 to 7') });
});

test('a visitor chats, says no, plays the scene again and says yes', LONG, async (context) => {
  needChromium(context);
  const { child, ended, printed } = demo(['7']);
  await expect.poll(printed, { timeout: 30_000 }).toMatch(/http:\S+\n/);
  const page = await visit(/http:\S+/.exec(printed())[0]);
  expect(await page.getByRole('note').innerText()).toContain('The agents are scripted');

  expect(await postWith(page, 'You own a tea shop').locator('.tag').innerText()).toBe('narration');

  await write(page, 'What is the weather like?');
  expect(await postWith(page, 'I am only a script').innerText()).toContain('Brain (scripted)');
  await write(page, 'next');
  await page.getByRole('button', { name: '❌' }).click();
  await postWith(page, 'Send “again”').waitFor();
  await write(page, 'again');
  await page.getByRole('button', { name: '✅' }).click();
  const checks = await postWith(page, 'Checked against the journal').innerText();
  expect(checks.match(/[✓✗]/g)).toEqual(['✓', '✓', '✓']);

  child.kill('SIGINT');
  expect((await ended).code).toBe(0);
});
