import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from 'vitest';

const root = process.env.VOXTOOL_CORPUS;

/** The path of a real file in the corpus. */
export const corpus = (...parts) => resolve(root ?? '', ...parts);

/** A test on real files. It is skipped unless VOXTOOL_CORPUS is set. */
export const corpusTest = test.skipIf(!root);

const checker = corpus('../tools/buildcheck.py');

/** A test that needs the independent checker, which lies beside the corpus. */
export const checkerTest = test.skipIf(!root || !existsSync(checker));

/** Runs the independent checker and returns its errors and warnings as `file: code` lines: none means a strict pass. */
export function buildcheck(files, { allow = ['classic-limit'] } = {}) {
  const run = spawnSync('python3', [checker, ...files], { encoding: 'utf8', maxBuffer: 1 << 28 });
  const reports = (run.stdout ?? '').split('\n').filter(Boolean).map(JSON.parse);
  if (reports.length !== files.length) throw new Error(`The checker did not run: ${run.error ?? run.stderr}`);
  return reports.flatMap(({ file, errors, warnings }) =>
    [...errors, ...warnings.filter(({ code }) => !allow.includes(code))].map(({ code }) => `${file}: ${code}`),
  );
}
