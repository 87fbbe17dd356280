// Sculpting: a batch of slabs, and one figure from eight views.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { race, voxtool } from './measure.js';
import { against, megabytes, table } from './report.js';

const TILES = 500;

export async function benchSculpt(scratch, rounds) {
  const library = await import('../dist/lib/index.js');
  const { diskLookup } = await import('../dist/lib/node.js');
  const lookup = diskLookup();
  const palette = await library.loadPalette('builtin', lookup);
  const sample = async (name, size) => (await library.convert(`samples/${name}`, lookup, { size, palette })).models[0];
  const cwd = join(scratch, 'sculpt');
  mkdirSync(join(cwd, 'views'), { recursive: true });

  const sprites = [];
  for (const name of ['crate.3ds', 'cannon.asc', 'chest.md2', 'robot.md3']) {
    sprites.push(...library.renderSprites((await sample(name, 64)).model, { angles: 8 }));
  }
  const tiles = Array.from({ length: TILES }, (_, at) => ({ ...library.EMPTY_TILE, ...sprites[at % sprites.length] }));
  writeFileSync(join(cwd, 'TILES000.ART'), library.writeArt({ first: 0, tiles }));

  const views = library.renderSprites((await sample('robot.md3', 128)).model, { angles: 8 });
  for (const [at, view] of views.entries()) {
    const picture = await library.writePicture(widened(view, 128), { format: 'png', palette });
    writeFileSync(join(cwd, `views/robot-${at}.png`), picture);
  }

  const row = table('Sculpting', ['Job', 'Time', 'Memory']);
  const jobs = [
    [`Extrude ${TILES} tiles of size 64`, 3, 'TILES000.ART', '--tile', `0-${TILES - 1}`, '--shape', 'extrude'],
    ['Carve eight views of 128×128', 1, 'views'],
  ];
  for (const [job, goal, ...args] of jobs) {
    const [result] = race(
      [{ cwd, commands: [voxtool('sculpt', ...args, '--palette', 'builtin', '-o', 'out')] }],
      rounds,
    );
    row([job, against(result.seconds, goal, ' s'), megabytes(result.megabytes)]);
  }
}

/** A view in the middle of a picture of `width`. */
function widened(view, width) {
  const margin = (width - view.width) >> 1;
  const indices = new Uint8Array(width * view.height).map((_, at) => {
    const x = (at % width) - margin;
    return x < 0 || x >= view.width ? 255 : view.indices[Math.floor(at / width) * view.width + x];
  });
  return { ...view, width, indices };
}
