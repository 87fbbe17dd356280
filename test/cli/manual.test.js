// The manual stays true: its links lead somewhere, and it leaves out no page, command or limit.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/command-table.js';
import { LIMITS } from '../../src/core/limits.js';
import { groupDigits } from '../../src/core/text.js';
import { repository } from '../support/cli.js';

const PAGES = readdirSync(repository('docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const textOf = (page) => readFileSync(repository(page), 'utf8');

test.each(['README.md', ...PAGES])('every link of %s leads to a file', (page) => {
  const targets = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(repository(dirname(page), target)))).toEqual([]);
});

const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link into a page leads to a heading', () => {
  const links = ['README.md', ...PAGES].flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)/g)].map(([, file, anchor]) => ({
      target: file ? join(dirname(page), file) : page,
      anchor,
    })),
  );
  expect(links).not.toEqual([]);
  expect(links.filter(({ target, anchor }) => !anchorsOf(textOf(target)).includes(anchor))).toEqual([]);
});

test('the README lists every page, and the list of commands every command', () => {
  expect(PAGES.filter((page) => !textOf('README.md').includes(`(${page})`))).toEqual([]);
  expect(Object.keys(COMMANDS).filter((name) => !textOf('docs/commands.md').includes(`\`${name}`))).toEqual([]);
});

test('every limit is stated', () => {
  expect(
    Object.values(LIMITS).filter((limit) => !textOf('docs/limits.md').includes(`| ${groupDigits(limit)} |`)),
  ).toEqual([]);
});
