import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '#kernel': fileURLToPath(new URL('dist/kernel/checked.js', import.meta.url)) } },
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: ['test/support/build-first.js'],
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: '100%',
    // Only a hang should reach this: speed belongs in the benchmark.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
