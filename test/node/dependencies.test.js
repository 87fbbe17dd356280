import { statSync, utimesSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FileStateReader, record } from '../../src/node/disk/dependencies.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { absolutePath } from '../../src/node/disk/user-paths.js';
import { workspace } from '../support/cli.js';

function trailOf(w, work, options) {
  const { lookup, dependencies } = record(diskLookup());
  work(lookup, (name) => absolutePath(w.path(name)));
  return dependencies(options);
}

const holds = (dependencies, digests) => new FileStateReader(diskLookup(), digests).confirms(dependencies);

test('a file that was looked for in vain ends a dependencies by appearing', () => {
  const w = workspace();
  const dependencies = trailOf(w, (lookup, at) => lookup.find(at('skins/a.png')));
  w.write('skins/b.png', '');
  expect(holds(dependencies)).toBe(true);
  w.write('skins/A.PNG', '');
  expect(holds(dependencies)).toBe(false);
});

test('a listing used by name alone heeds only those names, in any format', () => {
  const w = workspace();
  const search = (lookup, at) => [lookup.list(at('.')), lookup.find(at('a.tga'))];
  const [narrow, wide] = [true, false].map((byNameAlone) => trailOf(w, search, { byNameAlone }));
  w.write('b.png', '');
  expect([holds(narrow), holds(wide)]).toEqual([true, false]);
  w.write('a.png', '');
  expect(holds(narrow)).toBe(false);
});

test('a stamp is kept only for a settled file, and does not hide an edit of the same size and date', async () => {
  const w = workspace({ 'a.png': 'one' });
  utimesSync(w.path('a.png'), 1000, 1000);
  const dependencies = trailOf(w, (lookup, at) => lookup.read(at('a.png')));
  const digests = new Map();
  const { ctimeMs } = statSync(w.path('a.png'));
  const clock = vi.spyOn(Date, 'now').mockReturnValue(ctimeMs + 100);
  onTestFinished(() => clock.mockRestore());
  expect([holds(dependencies, digests), digests.size]).toEqual([true, 0]);
  clock.mockReturnValue(ctimeMs + 10_000);
  expect([holds(dependencies, digests), digests.size]).toEqual([true, 1]);
  await new Promise((resolve) => setTimeout(resolve, 30));
  w.write('a.png', 'two');
  utimesSync(w.path('a.png'), 1000, 1000);
  expect(holds(dependencies, digests)).toBe(false);
});
