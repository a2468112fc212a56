import { spawnSync } from 'node:child_process';
import { test, type TestContext } from 'vitest';

const probe = spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true'], {
  encoding: 'utf8',
});

/** Whether bubblewrap works on this machine. */
export const hasBubblewrap = probe.status === 0;

const skipped = !hasBubblewrap && process.env.CI !== 'true';
const why = `bubblewrap does not work here: ${probe.error?.message ?? probe.stderr.trim()}`;
if (skipped) process.stderr.write(`\nSKIPPING the tests that need a sandbox, as ${why}\n`);

/** Give it to `beforeEach` where bubblewrap is needed. Without that the tests are skipped, or under CI=true fail. */
export function needBubblewrap({ skip }: Pick<TestContext, 'skip'>): void {
  if (skipped) skip(why);
  if (!hasBubblewrap) throw new Error(why);
}

/** The same for a single test: use it in place of `test`. */
export const sandboxTest = test.extend<{ bubblewrap: true }>({
  bubblewrap: [
    async ({ skip }, use) => {
      needBubblewrap({ skip });
      await use(true);
    },
    { auto: true },
  ],
});
