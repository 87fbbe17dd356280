import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMap, writeMap } from '../src/formats/game/map.js';
import { compileLevel } from '../src/level/compile.js';
import { createCuller, cull } from '../src/level/cull.js';
import { levelFromMap } from '../src/level/from-map.js';
import { fullVis } from '../src/level/full-vis.js';
import { maze, pointInTheOpen, randomCamera, seeded } from '../test/support/maps.js';

const CAMERAS = 1000;

/**
 * Measures the level compiler on one thread, on the corpus's largest map or else on a maze of about as many sectors.
 * `shareLeft` is the mean share of the polygons that culling leaves with fast vis, over seeded cameras.
 */
export function measureLevel(corpus = process.env.VOXTOOL_CORPUS) {
  const random = seeded(1);
  const bytes = corpus ? readFileSync(join(corpus, 'levels/ken/nsnoal.map')) : writeMap(maze(39, random));
  const [map, readSeconds] = timed(() => readMap(bytes));
  const [level, compileSeconds] = timed(() => compileLevel(levelFromMap(map)));
  const culler = createCuller(level);
  let left = 0;
  for (let i = 0; i < CAMERAS; i++) {
    const eye = pointInTheOpen(level, random);
    cull(culler, eye, randomCamera(eye, random).matrix, { pvs: true, frustum: true, portals: true });
    left += culler.counts.portals;
  }
  return {
    name: corpus ? 'nsnoal.map' : 'a generated maze',
    sectors: map.sectors.length,
    fastSeconds: readSeconds + compileSeconds,
    shareLeft: left / CAMERAS / culler.counts.all,
    fullVisSeconds: timed(() => fullVis(level))[1],
  };
}

function timed(work) {
  const started = performance.now();
  return [work(), (performance.now() - started) / 1000];
}
