import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '#kernel': fileURLToPath(new URL('dist/kernel/checked.js', import.meta.url)) } },
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: ['test/support/build-first.js'],
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: '100%',
    // Each worker loads the source once, for all its files. So a test spies on a module, and does not mock it.
    isolate: false,
    restoreMocks: true,
    // Node takes longer to read extra certificates than a small command takes. Only `npm install` needs them.
    env: { NODE_EXTRA_CA_CERTS: '' },
    provide: { extraCertificates: process.env.NODE_EXTRA_CA_CERTS ?? '' },
    // Only a hang should reach these: speed belongs in the benchmark.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
