import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Stories start the built program and real agent CLIs, which a busy two-core machine makes slow.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Most tests wait for child processes, so no core needs keeping free.
    maxWorkers: '100%',
    expect: { poll: { timeout: 20_000, interval: 10 } },
  },
});
