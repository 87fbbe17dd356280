import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** These mock modules or start a browser, so each file gets a process of its own. The rest load the source once. */
const ISOLATED = ['test/viewer/**/*.test.js', 'test/node/**/*.test.js'];

const project = (test) => ({
  resolve: { alias: { '#kernel': fileURLToPath(new URL('dist/kernel/checked.js', import.meta.url)) } },
  // Only a hang should reach these: speed belongs in the benchmark.
  test: { testTimeout: 180_000, hookTimeout: 180_000, ...test },
});

export default defineConfig({
  test: {
    globalSetup: ['test/support/build-first.js'],
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: '100%',
    projects: [
      project({ name: 'isolated', include: ISOLATED }),
      project({ name: 'shared', include: ['test/**/*.test.js'], exclude: ISOLATED, isolate: false }),
    ],
  },
});
