// Each .tsv here was recorded from a release. Later ones may add to it, and must take nothing away.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repository, workspace } from '../support/cli.js';
import * as observers from './observe.js';

const rows = readdirSync(repository('test/release'))
  .filter((name) => name.endsWith('.tsv'))
  .flatMap((name) => readFileSync(repository('test/release', name), 'utf8').trim().split(/\r?\n/))
  .map((line) => line.split('\t'));

test.each(Object.entries(observers))('all that was released is still there: %s', async (part, observe) => {
  const found = new Map(await observe(repository(), workspace().root));
  const released = rows.filter(([name]) => name === part);
  const lost = released.flatMap(([, subject, facts]) =>
    facts.split(' ').flatMap((fact) => (found.get(subject)?.includes(fact) ? [] : `${subject}: ${fact}`)),
  );
  expect(released).not.toEqual([]);
  expect(lost).toEqual([]);
});
