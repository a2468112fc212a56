import { spawnSync } from 'node:child_process';
import { test } from 'vitest';

const probe = spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true'], {
  encoding: 'utf8',
});

/** Whether bubblewrap works on this machine. */
export const hasBubblewrap = probe.status === 0;

const skipped = !hasBubblewrap && process.env.CI !== 'true';
const why = `bubblewrap does not work here: ${probe.error?.message ?? probe.stderr.trim()}`;
if (skipped) process.stderr.write(`\nSKIPPING the tests that need a sandbox, as ${why}\n`);

/** Use in place of `test` where bubblewrap is needed. Without it the test is skipped, or under CI=true fails. */
export const sandboxTest = test.extend<{ bubblewrap: true }>({
  bubblewrap: [
    async ({ skip }, use) => {
      if (skipped) skip(why);
      if (!hasBubblewrap) throw new Error(why);
      await use(true);
    },
    { auto: true },
  ],
});
