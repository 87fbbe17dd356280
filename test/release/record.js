// Prints what a built release offers: node test/release/record.js FOLDER > test/release/VERSION.tsv
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import * as observers from './observe.js';

for (const [part, observe] of Object.entries(observers)) {
  const folder = mkdtempSync(join(tmpdir(), 'voxtool-'));
  for (const [subject, facts] of await observe(resolve(process.argv[2]), folder)) {
    console.log([part, subject, [...new Set(facts)].join(' ')].join('\t'));
  }
  rmSync(folder, { recursive: true });
}
