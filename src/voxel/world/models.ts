// Models that stand side by side, as one world.

import { type BitGrid, nextBit } from '../../core/bit-grid.js';
import { gridBox, overlap } from '../../core/box.js';
import { packedColourAt } from '../../core/colour.js';
import { checkLimit, LIMITS } from '../../core/limits.js';
import { surfaceOf } from '../../core/surface.js';
import { type Box, subtract, type Vec3, vec3 } from '../../core/vec.js';
import { columnStarts, shownColours, type VoxelModel } from '../../core/voxel-model.js';
import type { ColumnSink, Copies, World } from '../../core/world.js';

/** What is kept of a model: its solid cells, and column by column the z and colour of those that touch air. */
interface Columns {
  solid: BitGrid;
  starts: Uint32Array;
  rows: Uint16Array;
  colours: Int32Array;
}

const FEWER = 'Hide or delete some of its objects.';

/** The world just around some models. Each is packed before the next is asked for, and once for all its copies. */
export function worldOfModels(models: Iterable<Copies>): World {
  const placed: { columns: Columns; corner: Vec3; rank: number }[] = [];
  let work = 0;
  for (const { model, places } of models) {
    const columns = columnsOf(model);
    work += places.length * (columns.rows.length + columns.starts.length);
    checkLimit(work, LIMITS.worldVoxels, 'voxels and columns in one world', FEWER);
    for (const place of places) placed.push({ columns, ...place });
  }
  placed.sort((a, b) => a.rank - b.rank);
  const origin = vec3((axis) => placed.reduce((least, { corner }) => Math.min(least, corner[axis]), Infinity));
  const parts = placed.map(({ columns, corner }) => ({
    columns,
    box: gridBox(columns.solid.size, subtract(corner, origin)),
  }));
  const size = vec3((axis) => parts.reduce((most, { box }) => Math.max(most, box.max[axis]), 1));
  checkWorldSize(size);
  return {
    size,
    isGround: false,
    read(wanted, sink): void {
      for (const { columns, box } of parts) {
        const meets = wanted.min.every((first, axis) => first < box.max[axis] && wanted.max[axis] > box.min[axis]);
        if (meets) readColumns(columns, box.min, overlap(box, wanted), sink);
      }
    },
  };
}

function columnsOf(model: VoxelModel): Columns {
  const { size, solid } = model;
  const light = shownColours(model);
  const { cells } = surfaceOf(solid);
  const [rows, colours] = [new Uint16Array(cells.length), new Int32Array(cells.length)];
  for (let i = 0, from = 0; i < cells.length; i++) {
    while (model.cells[from] < cells[i]) from++;
    rows[i] = cells[i] % size[2];
    colours[i] = packedColourAt(light, from);
  }
  // A copy of the grid's record lets go of the surface that is remembered for it.
  return { solid: { ...solid }, starts: columnStarts({ size, cells }), rows, colours };
}

function readColumns(columns: Columns, [left, back, top]: Vec3, { min, max }: Box, sink: ColumnSink): void {
  const { solid, starts, rows, colours } = columns;
  const { bits, words, size } = solid;
  for (let x = min[0]; x < max[0]; x++) {
    for (let y = min[1]; y < max[1]; y++) {
      const column = (x - left) * size[1] + y - back;
      // The top of each run touches air, and so is a voxel.
      for (let i = starts[column], last = starts[column + 1]; i < last; ) {
        const bottom = nextBit(bits, column * words, rows[i], size[2], false);
        sink.run(x, y, top + rows[i], top + bottom, colours[i]);
        for (; i < last && rows[i] < bottom; i++) sink.voxel(x, y, top + rows[i], colours[i]);
      }
    }
  }
}

/** Refuses a world that is too large. */
export function checkWorldSize(size: Vec3): void {
  checkLimit(Math.max(...size), LIMITS.worldSide, 'voxels along one side', 'Move its objects closer together.');
}
