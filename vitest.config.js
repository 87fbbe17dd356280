import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: ['test/support/build-first.js'],
    // Only a hang should reach this: speed belongs in the benchmark.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
