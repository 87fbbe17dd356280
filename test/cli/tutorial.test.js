import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repository, workspace } from '../support/cli.js';
import { standInGame } from '../support/stand-in-game.js';

const tutorial = readFileSync(repository('docs/tutorial.md'), 'utf8');

test("the tutorial's steps work as written, and give the files that it names", () => {
  const samples = /copy (.*) into it/.exec(tutorial)[1].match(/\w+\.\w+/g);
  const copies = samples.map((name) => [`mod/${name}`, readFileSync(repository('samples', name))]);
  const w = workspace({ ...standInGame('blood'), ...Object.fromEntries(copies) });
  const run = (...words) => w.runWith({ cwd: 'mod' }, ...words);
  const commands = [];
  for (const [, kind, block] of tutorial.matchAll(/```(\w+)\n([^`]*)```/g)) {
    const text = block.replace(/C:[\\/]Games[\\/]Blood/g, '../game');
    if (kind === 'toml') w.write('mod/voxtool.toml', text);
    for (const line of kind === 'sh' ? text.trim().split('\n') : []) {
      const [, ...words] = line.split(' ');
      const { status, stderr } = run(...words);
      expect(status, `${line}\n${stderr}`).toBe(0);
      commands.push(words[0]);
    }
  }
  expect(commands).toEqual('info convert sprite convert convert convert sprite init build check'.split(' '));
  expect(w.files('mod')).toEqual(expect.arrayContaining(tutorial.match(/dist\/\w+\/\w+\.zip/g)));
  expect(w.files('mod')).toContain('try-sheet.png');
  expect(w.files('mod/dist/dos')).toContain('BLOOD.RFF');
  expect(run('info', 'try/crate.kvx', '--json').json[0].size).toEqual([60, 60, 48]);
}, 60_000);
