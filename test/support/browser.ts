import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { expect, onTestFinished, type TestContext } from 'vitest';

const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find((file) => existsSync(file));

const why = 'Chromium is not on the PATH';
const skipped = !executablePath && process.env.CI !== 'true';
if (skipped) process.stderr.write(`\nSKIPPING the tests of the console, as ${why}\n`);

/** Give it to `beforeEach` where a browser is needed. Without one the tests are skipped, or under CI=true fail. */
export function needChromium({ skip }: Pick<TestContext, 'skip'>): void {
  if (skipped) skip(why);
  if (!executablePath) throw new Error(why);
}

/** Opens the console for one test. Whatever the test does, the page must throw nothing and ask no other server. */
export async function visit(link: string, options?: BrowserContextOptions): Promise<Page> {
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, ...options });
  page.setDefaultTimeout(30_000);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
  await page.route(
    ({ origin }) => origin !== new URL(link).origin,
    (route) => {
      faults.push(route.request().url());
      return route.abort();
    },
  );
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  await page.goto(link);
  await page.locator('#room h2').waitFor();
  return page;
}

/** Writes a message or a command, and sends it with Enter. */
export async function write(page: Page, text: string): Promise<void> {
  await page.locator('#text').fill(text);
  await page.keyboard.press('Enter');
}

/** The last post in the open room that holds this text. */
export const postWith = (page: Page, text: string | RegExp) =>
  page.getByRole('article').filter({ hasText: text }).last();
