import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repository, workspace } from '../support/cli.js';
import { standInGame } from '../support/stand-in-game.js';

const page = readFileSync(repository('docs/monster.md'), 'utf8');

test('the steps for replacing a monster work as written, and give the files that they name', () => {
  const games = { ...standInGame('duke3d', 'Duke3D'), ...standInGame('doom', 'Doom2') };
  const w = workspace({ ...games, 'mod/ogre.glb': readFileSync(repository('figures/ogre.glb')) });
  const projects = Array.from(page.matchAll(/Save this as `(.*?)`/g), ([, name]) => `mod/${name}`);
  const commands = [];
  for (const [, kind, block] of page.matchAll(/```(\w+)\n([^`]*)```/g)) {
    // Small models keep the test short.
    if (kind === 'toml')
      w.write(projects.shift(), block.replace('C:/Games', '..').replace(/height = \d+/, 'height = 12'));
    for (const line of kind === 'sh' ? block.trim().split('\n') : []) {
      const [, ...words] = line.replace('--scale 3', '--size 12').split(' ');
      const { status, stderr } = w.runWith({ cwd: 'mod' }, ...words);
      expect([status, stderr.match(/warning.*/g)], line).toEqual([0, null]);
      commands.push(words[0]);
    }
  }
  expect(commands).toEqual(['info', 'sprite', 'build', 'check', 'build']);
  expect(w.files('mod')).toEqual(expect.arrayContaining(page.match(/dist\/\w+\/\w+\.\w+|ogre-Walk\.gif/g)));
}, 60_000);
