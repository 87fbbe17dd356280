// Editing by hand: what the Edit tab does between a press of the button and handing the chunks to the graphics card.

import { emptyGrid, setBit } from '../src/core/bit-grid.js';
import { forEachIn } from '../src/core/box.js';
import { surfaceOf } from '../src/core/surface.js';
import { voxelBuffers } from '../src/viewer/page/draw/voxel-buffers.js';
import { ChunkMesher } from '../src/voxel/edit/chunk-mesh.js';
import { History } from '../src/voxel/edit/history.js';
import { bufferOf } from '../src/voxel/edit/model.js';
import { aimOf, Stroke } from '../src/voxel/edit/stroke.js';
import { seededRandom } from '../test/support/models.js';
import { against, seconds, table } from './report.js';

const SIZE = [256, 256, 255];
const DABS = 300;
const GOAL_MS = 8;

/** Each dab is a stroke of its own at a seeded place: aimed, applied, made an undo step, and meshed. */
export function benchEdit() {
  const model = bumpyBall();
  const started = performance.now();
  const buffer = bufferOf(model);
  const [mesher, history] = [new ChunkMesher(buffer), new History(buffer)];
  const remesh = () => [...mesher.update().values()].map(voxelBuffers);
  remesh();
  const opening = seconds((performance.now() - started) / 1000);
  const row = table(`A dab on a bumpy ball of ${SIZE.join('×')}, which opens in ${opening}`, [
    'Dab',
    'Median',
    '95th percentile',
    'Mean CPU time',
  ]);

  const random = seededRandom(1);
  const effects = {
    Paint: { kind: 'recolour', table: new Uint8Array(256).fill(254) },
    Add: { kind: 'add', index: 7 },
    Erase: { kind: 'erase' },
  };
  for (const size of [1, 8, 16]) {
    for (const [name, effect] of Object.entries(effects)) {
      const cpuBefore = process.cpuUsage();
      const times = Array.from({ length: DABS }, () => {
        const direction = SIZE.map(() => random() - 0.5);
        const ray = { origin: direction.map((part) => 128 - 9000 * part), direction };
        const brush = { effect, shape: 'ball', size, mirrors: [] };
        const pressed = performance.now();
        new Stroke(buffer, brush, aimOf(buffer, ray, brush)).moveTo(ray);
        history.commit();
        remesh();
        return performance.now() - pressed;
      }).sort((a, b) => a - b);
      const { user, system } = process.cpuUsage(cpuBefore);
      const others = [times[0.95 * DABS], (user + system) / 1000 / DABS].map((time) => `${time.toFixed(2)} ms`);
      row([`${name}, size ${size}`, against(times[DABS / 2], GOAL_MS, ' ms'), ...others]);
    }
  }
}

/** Its steps and bumps leave the greedy mesher little to merge. */
function bumpyBall() {
  const solid = emptyGrid(SIZE);
  const waves = Array.from({ length: 256 }, (_, at) => Math.sin(at / 5));
  forEachIn({ min: [0, 0, 0], max: SIZE }, (x, y, z) => {
    const radius = 124 + 4 * waves[x] * waves[y] * waves[z];
    if ((x - 127.5) ** 2 + (y - 127.5) ** 2 + (z - 127) ** 2 < radius ** 2) setBit(solid, x, y, z);
  });
  const { cells } = surfaceOf(solid);
  return { size: SIZE, solid, cells, indices: Uint8Array.from(cells, (cell) => cell % 250) };
}
